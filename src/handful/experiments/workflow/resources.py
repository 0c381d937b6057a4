"""What a job asks of a cluster: a base, and more for each megabyte that it holds at once.

The numbers are about twice what the papers' run uses; each job's log ends with its own use.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from handful.experiments.workflow.measurements import trains_networks
from handful.experiments.workflow.worklists import Batch, read_worklist

_MEGABYTES = {
    "read": (1000, 40),  # Its input may be compressed.
    "features": (2000, 16),
    "fit": (1000, 16),
    "evaluate": (1000, 16),
    "train": (3000, 16),
    "figure": (2000, 20),
}
_MINUTES = {"features": (20, 0.2), "fit": (30, 1), "evaluate": (20, 1), "train": (120, 1)}
_FEW_MINUTES = (10, 0.02)
_MEGABYTES_PER_THREAD = 30
_MAX_THREADS = 4

Request = Callable[..., int]


def threads_per_worker(batch: Batch) -> int:
    """Large trials get threads. Small ones, and networks, gain more from running side by side."""
    return 1 if trains_networks(batch["cells"]) else _threads_for(_size("fit", batch))


def threads(rule: str) -> Request:
    def request(wildcards: Any, input: Any) -> int:
        worklist = read_worklist(input.worklist)
        if "cells" in worklist:
            return max(worklist["cores"], threads_per_worker(worklist))
        return _threads_for(_size(rule, worklist))

    return request


def memory(rule: str) -> Request:
    """It doubles on each retry."""

    def request(wildcards: Any, input: Any, threads: int, attempt: int) -> int:
        worklist, (base, slope) = read_worklist(input.worklist), _MEGABYTES[rule]
        workers = max(1, threads // threads_per_worker(worklist)) if "cells" in worklist else 1
        return int((base + slope * _size(rule, worklist)) * workers * 2 ** (attempt - 1))

    return request


def minutes(rule: str) -> Request:
    """They double on each retry, which also finds the measurements that were stored."""

    def request(wildcards: Any, input: Any, attempt: int) -> int:
        base, slope = _MINUTES.get(rule, _FEW_MINUTES)
        return int((base + slope * _size(rule, read_worklist(input.worklist))) * 2 ** (attempt - 1))

    return request


def _threads_for(megabytes: float) -> int:
    return min(_MAX_THREADS, 1 + int(megabytes / _MEGABYTES_PER_THREAD))


def _size(rule: str, worklist: Any) -> float:
    if rule == "read":
        source = worklist["source"]
        return _megabytes(Path(source["folder"], path) for path in source["paths"])
    if rule == "features":
        return _megabytes([worklist["splitting"]["dataset"]])
    if rule == "figure":
        return _megabytes(worklist["tables"])
    return max(_megabytes([trial]) for trial in worklist["cells"][0]["trials"])


def _megabytes(paths: Iterable[str | Path]) -> float:
    files = (f for path in map(Path, paths) for f in (path, *path.rglob("*")) if f.is_file())
    return sum(file.stat().st_size for file in files) / 1e6
