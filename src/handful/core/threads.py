"""Runs independent pieces of work on the threads that this process was given, and no more.

The allowance is BLAS's, so `OMP_NUM_THREADS`, threadpoolctl and Snakemake's `threads` all set it.
"""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any, TypeVar

import scipy.linalg  # noqa: F401  (Its BLAS must be loaded before the controller looks.)
from threadpoolctl import ThreadpoolController

from handful.core.progress import tracked

Item = TypeVar("Item")
Value = TypeVar("Value")
_WORKER = "handful"


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


@cache
def _openmp() -> Any:
    import sklearn.utils.extmath  # noqa: F401  (Likewise, for scikit-learn's OpenMP.)

    return ThreadpoolController().select(user_api="openmp")


def one_openmp_thread() -> AbstractContextManager[Any]:
    """Keep scikit-learn's compiled loops to one thread: repeatable, and quicker on small inputs."""
    return _openmp().limit(limits=1)


def thread_count() -> int:
    """Return how many threads the caller may use: one, inside `in_parallel`."""
    if threading.current_thread().name.startswith(_WORKER):
        return 1
    return min((library.num_threads for library in _blas().lib_controllers), default=1)


def single_threaded() -> AbstractContextManager[Any]:
    """Keep BLAS to one thread: waking others costs more than they save on small matrices."""
    return _blas().limit(limits=1) if thread_count() > 1 else nullcontext()


def in_parallel(
    function: Callable[[Item], Value], items: Sequence[Item], title: str | None = None
) -> list[Value]:
    """Map in order. `function` gains only as far as it releases the interpreter's lock.

    With a `title`, it shows its progress.
    """
    workers = min(thread_count(), len(items))
    if workers <= 1:
        return [function(item) for item in tracked(items, title)]
    with single_threaded():
        pool = ThreadPoolExecutor(workers, _WORKER)
        try:
            return list(tracked(pool.map(function, items), title, len(items)))
        finally:
            pool.shutdown(cancel_futures=True)


def shares(n_rows: int, minimum: int) -> list[slice]:
    """Cut rows into one slice per thread, each of at least `minimum` rows."""
    count = max(1, min(thread_count(), n_rows // minimum))
    return [slice(i * n_rows // count, (i + 1) * n_rows // count) for i in range(count)]
