"""A process that makes calls, so that a hang or a crash costs only the call that it was making.

A signal cannot interrupt compiled code, and no `except` catches a segmentation fault. It is a new
interpreter: a fork of one that has used threads may hang, as with macOS's Accelerate.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import psutil

from handful.catalogue.loading import has_run_files
from handful.core.errors import InputError

_THREAD_VARIABLES = (
    *("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"),
    *("VECLIB_MAXIMUM_THREADS", "NUMBA_NUM_THREADS"),
)
_START = (
    f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as w; w.serve(int(sys.argv[1]))"
)
_FROM_OUTSIDE = (-signal.SIGINT, -signal.SIGTERM, -signal.SIGHUP)


class CrashError(Exception):
    """The process died of the call."""


class Call(NamedTuple):
    """`function` is an import path. What it prints is added to `log`."""

    function: str
    arguments: tuple[Any, ...]
    log: str
    time_limit: float | None = None


class Worker:
    """Its process starts with the first call, and again after one that ended it."""

    def __init__(self, threads: int = 1) -> None:
        self.threads, self.ran_users_code = threads, False
        self._process: subprocess.Popen[bytes] | None = None

    def __call__(self, call: Call) -> Any:
        """Return the result. Raises TimeoutError, CrashError or MemoryError if there is none."""
        process = self._process or self._start()
        try:
            self._pipe.send(call)
            self._pipe.recv()  # The function has been imported, and its time begins.
            if not self._pipe.poll(call.time_limit):
                self.close()
                raise TimeoutError(f"It passed the time limit of {call.time_limit:g} s.")
            result, self.ran_users_code = self._pipe.recv()
        except (EOFError, ConnectionError):
            code = process.wait()
            self.close()
            if code in _FROM_OUTSIDE:
                raise RuntimeError("A worker was told to stop.") from None
            if code == -signal.SIGKILL:  # How the kernel answers lack of memory.
                raise MemoryError("A worker was killed.") from None
            raise CrashError(f"It crashed with exit code {code}.") from None
        if isinstance(result, Exception):
            raise result
        return result

    def memory(self) -> int:
        return psutil.Process(self._process.pid).memory_info().rss if self._process else 0

    def close(self) -> None:
        """End the process, and any program that it started."""
        process, self._process = self._process, None
        if process:
            with process, self._pipe, self._scratch, suppress(psutil.NoSuchProcess):
                if process.poll() is None:
                    _kill_tree(psutil.Process(process.pid))

    def _start(self) -> subprocess.Popen[bytes]:
        self._pipe, theirs = Pipe()
        # A killed process cannot tidy up.
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        limits = dict.fromkeys(_THREAD_VARIABLES, str(self.threads))
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, str(theirs.fileno()), *sys.path],
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                env=os.environ | limits | {"TMPDIR": self._scratch.name},
            )
        return self._process


def print_to(log: str) -> None:
    """Add all that this process prints to a file, compiled code's output too."""
    with Path(log).open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            stream.flush()
            os.dup2(file.fileno(), stream.fileno())


def serve(descriptor: int) -> None:
    """Be a worker's process."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    pipe, folder = Connection(descriptor), Path.cwd()
    while True:
        call = pipe.recv()
        print_to(call.log)
        function = resolve_name(call.function)
        pipe.send(None)
        try:
            result = function(*call.arguments)
        except Exception as error:  # Its class may be one that only this process can import.
            traceback.print_exc()
            named = RuntimeError(f"{type(error).__name__}: {error}")
            result = error if type(error) is InputError else named
        os.chdir(folder)
        sys.stdout.flush()
        pipe.send((result, has_run_files()))


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    _kill_tree(psutil.Process())


def _kill_tree(top: psutil.Process) -> None:
    for process in [*top.children(recursive=True), top]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
