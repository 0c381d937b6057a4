"""Runs methods in processes of their own, so that a hang or a crash costs only that measurement.

A signal cannot interrupt compiled code, and no `except` catches a segmentation fault. The processes
are spawned: a fork of one that has used threads may hang, as with macOS's Accelerate.
"""

import math
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pkgutil import resolve_name
from time import monotonic
from typing import Any, Self, TypeVar

import psutil

from handful.evaluation.trial import OUT_OF_MEMORY, Outcome

Tag = TypeVar("Tag")
_THREAD_VARIABLES = (
    *("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"),
    *("VECLIB_MAXIMUM_THREADS", "NUMBA_NUM_THREADS"),
)
_WORTH_A_START = 5  # Seconds of work, before the number of workers doubles.
_FROM_OUTSIDE = (-signal.SIGINT, -signal.SIGTERM, -signal.SIGHUP)


class Workers:
    """Up to `most` processes, each with `threads`. They start as the work proves worth it."""

    def __init__(self, time_limit: float, most: int = 1, threads: int = 1) -> None:
        self._time_limit, self._most = time_limit, most
        self._workers: list[_Worker] = []
        os.environ.update(dict.fromkeys(_THREAD_VARIABLES, str(threads)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while self._workers:
            self._workers.pop().kill()

    def map(
        self, function: str, calls: Iterable[tuple[Tag, tuple[Any, ...]]]
    ) -> Iterator[tuple[Tag, Outcome]]:
        """Yield each call's tag and outcome as it ends. What `function` raises is raised here."""
        waiting, start = deque(calls), monotonic()
        while waiting or any(worker.call for worker in self._workers):
            worth = 2 ** int(min((monotonic() - start) / _WORTH_A_START, self._most))
            while len(self._workers) < min(worth, self._most, len(waiting) + self._busy()):
                self._workers.append(_Worker(function))
            for worker in self._workers:
                if waiting and worker.is_ready and not worker.call:
                    worker.begin(function, waiting.popleft(), self._time_limit)
            soonest = min(worker.deadline for worker in self._workers) - monotonic()
            wait([worker.pipe for worker in self._workers], min(soonest, 1))
            for worker in list(self._workers):
                call, outcome = worker.call, self._hear(worker)
                if call and outcome:
                    worker.call, worker.deadline = None, math.inf
                    yield call[0], outcome

    def _busy(self) -> int:
        return sum(worker.call is not None for worker in self._workers)

    def _hear(self, worker: "_Worker") -> Outcome | None:
        if not worker.pipe.poll():
            if monotonic() < worker.deadline:
                return None
            self._dismiss(worker)
            return Outcome.failure(
                "timeout", f"It passed the time limit of {self._time_limit:g} s."
            )
        try:
            message = worker.pipe.recv()
        except (EOFError, OSError):
            worker.process.join()
            code = self._dismiss(worker)
            if code in _FROM_OUTSIDE or not worker.is_ready:  # No fault of the method's.
                raise RuntimeError(f"A worker was stopped, with exit code {code}.") from None
            if code == -signal.SIGKILL:  # How the kernel answers lack of memory.
                return Outcome.failure(OUT_OF_MEMORY, "The method was killed.")
            return Outcome.failure("failed", f"It crashed with exit code {code}.")
        if isinstance(message, Exception):
            raise message
        worker.is_ready = True
        return message

    def _dismiss(self, worker: "_Worker") -> int | None:
        self._workers.remove(worker)
        worker.kill()
        return worker.process.exitcode


class _Worker:
    def __init__(self, function: str) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._scratch = tempfile.TemporaryDirectory()  # A killed process cannot tidy up.
        self.process = context.Process(target=_serve, args=(theirs, function, self._scratch.name))
        self.process.start()
        theirs.close()
        self.call: tuple[Any, tuple[Any, ...]] | None = None
        self.is_ready, self.deadline = False, math.inf

    def begin(self, function: str, call: tuple[Any, tuple[Any, ...]], time_limit: float) -> None:
        self.call, self.deadline = call, monotonic() + time_limit
        self.pipe.send((function, call[1]))

    def kill(self) -> None:
        """End it, and any program that it started."""
        started = []
        with suppress(psutil.NoSuchProcess):
            if self.process.is_alive():
                started = psutil.Process(self.process.pid).children(recursive=True)
        self.process.kill()
        self.process.join()
        _kill(started)
        self.pipe.close()
        self._scratch.cleanup()


def _serve(pipe: Connection, first: str, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    tempfile.tempdir, folder = scratch, os.getcwd()  # noqa: PTH109
    resolve_name(first)
    pipe.send(None)
    while True:
        function, arguments = pipe.recv()
        try:
            message = resolve_name(function)(*arguments)
        except Exception as error:
            message = error
        os.chdir(folder)
        sys.stdout.flush()
        sys.stderr.flush()
        pipe.send(message)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill([*psutil.Process().children(recursive=True), psutil.Process()])


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
