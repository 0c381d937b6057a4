"""What a job asks of a cluster. docs/workflow.md gives the measurements behind the numbers."""

from collections.abc import Callable
from typing import Any

# Megabytes for Python and its libraries, and for each megabyte of input.
_MEMORY = {
    "read": (1000, 40),
    "split": (600, 3),
    "features": (1500, 16),
    "fit": (1000, 6),
    "evaluate": (1000, 6),
    "report": (1500, 4),
}
# Minutes, and minutes for each megabyte of input.
_RUNTIME = {"fit": (15, 0.2), "evaluate": (10, 0.2), "features": (10, 0.2)}
_SHORT = (10, 0.02)

Request = Callable[..., int]


def memory(step: str) -> Request:
    """Return a rule's `mem_mb`, which doubles with each retry."""
    return _growing(*_MEMORY[step])


def minutes(step: str) -> Request:
    """Return a rule's `runtime`, which doubles with each retry."""
    return _growing(*_RUNTIME.get(step, _SHORT))


def _growing(base: float, per_megabyte: float) -> Request:
    def request(wildcards: Any, input: Any, attempt: int) -> int:
        return int((base + per_megabyte * input.size_mb) * 2 ** (attempt - 1))

    return request
