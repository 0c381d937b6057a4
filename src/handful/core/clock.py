"""Processor time, which other work on the machine changes little."""

import resource
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time, thread_time

_left_out: list[float] = []
_own = threading.local()


def cpu_seconds() -> float:
    """Count all threads, and the programs that were started and have ended."""
    programs = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + programs.ru_utime + programs.ru_stime - sum(_left_out)


def pause() -> None:
    """Leave out what this thread does until `resume`. Pauses may nest."""
    vars(_own).setdefault("starts", []).append(thread_time())


def resume() -> None:
    start = _own.starts.pop()
    if not _own.starts:
        _left_out.append(thread_time() - start)


@contextmanager
def paused() -> Iterator[None]:
    pause()
    try:
        yield
    finally:
        resume()
