"""What a job asks of a cluster: a base, and more for each megabyte that it reads.

The numbers are about twice what the papers' run uses; each job's log ends with its own use.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from handful.experiments.workflow.graph import Graph

_MEGABYTES = {
    "read": (1000, 40),  # Its input may be compressed.
    "split": (1000, 3),
    "features": (2000, 16),
    "fit": (1000, 8),
    "evaluate": (1000, 8),
    "table": (1000, 1),
    "section": (1500, 20),
    "figure": (1500, 20),
}
_MINUTES = {"features": (20, 0.2), "fit": (20, 0.2), "evaluate": (10, 0.2)}
_FEW_MINUTES = (10, 0.02)
_MEGABYTES_PER_THREAD = 100
_MAX_THREADS = 4

Request = Callable[..., int]


class Resources:
    """Makes the functions behind a rule's `threads` and `resources`."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def threads(self, rule: str) -> Request:
        return lambda wildcards: min(
            _MAX_THREADS, 1 + int(self._size(rule, wildcards.name) / _MEGABYTES_PER_THREAD)
        )

    def memory(self, rule: str) -> Request:
        return self._doubling_on_retry(rule, *_MEGABYTES[rule])

    def minutes(self, rule: str) -> Request:
        return self._doubling_on_retry(rule, *_MINUTES.get(rule, _FEW_MINUTES))

    def _doubling_on_retry(self, rule: str, base: float, slope: float) -> Request:
        def request(wildcards: Any, attempt: int) -> int:
            return int((base + slope * self._size(rule, wildcards.name)) * 2 ** (attempt - 1))

        return request

    def _size(self, rule: str, name: str) -> float:
        """Count the inputs that exist: Snakemake's own count is undefined inside a group."""
        job = self._graph.jobs[rule, name]
        paths = map(Path, job.inputs or job.arguments.get("paths", ()))
        files = (file for path in paths for file in (path, *path.rglob("*")) if file.is_file())
        return sum(file.stat().st_size for file in files) / 1e6
