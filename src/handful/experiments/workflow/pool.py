"""Lends workers to the jobs of a local run, so that the libraries load once for each core.

Importing scikit-learn and Numba takes longer than most work. A job on a cluster, or in a conda
environment, finds no pool and starts a worker of its own.
"""

import atexit
import json
import os
import secrets
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Client, Connection, Listener
from typing import Any

from handful.experiments.workflow.workers import Call, Worker

_VARIABLE = "HANDFUL_POOL"
_MOST_IDLE_BYTES = 10**9

Caller = Callable[[Call], Any]


class Pool:
    """Lives in Snakemake's process, and ends with it."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._key = secrets.token_hex()

    def open(self) -> None:
        """Let the jobs that start from now on find it."""
        with suppress(OSError):  # A socket's path may be too long, which only costs time.
            listener = Listener(family="AF_UNIX", backlog=64, authkey=self._key.encode())
            os.environ[_VARIABLE] = json.dumps([sys.prefix, listener.address, self._key])
            threading.Thread(target=self._listen, args=[listener], daemon=True).start()
            atexit.register(self._close)

    def _listen(self, listener: Listener) -> None:
        while True:
            with suppress(EOFError, ConnectionError):
                threading.Thread(target=self._lend, args=[listener.accept()], daemon=True).start()

    def _lend(self, job: Connection) -> None:
        """Pass a job's calls to one worker until it hangs up."""
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = Worker()
        with job, suppress(EOFError, ConnectionError):
            while call := job.recv():
                try:
                    result = worker(call)
                except Exception as error:
                    result = error
                job.send(result)
        # A user's code may have changed anything in the process.
        if worker.ran_users_code or worker.memory() > _MOST_IDLE_BYTES:
            worker.close()
        else:
            self._idle.append(worker)

    def _close(self) -> None:
        for worker in self._idle:
            worker.close()


def has_pool(threads: int) -> bool:
    """Its workers have one thread. Work that is large enough for more is worth a start."""
    return threads == 1 and json.loads(os.environ.get(_VARIABLE, "[null]"))[0] == sys.prefix


@contextmanager
def worker(threads: int = 1) -> Iterator[Caller]:
    """Borrow a worker, or start one."""
    if not has_pool(threads):
        with closing(Worker(threads)) as own:
            yield own
        return
    _, address, key = json.loads(os.environ[_VARIABLE])
    with Client(address, authkey=key.encode()) as pool:

        def borrowed(call: Call) -> Any:
            pool.send(call)
            if isinstance(result := pool.recv(), Exception):
                raise result
            return result

        yield borrowed
