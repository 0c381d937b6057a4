"""Refusing work that cannot fit in memory, before it allocates."""

import psutil

from handful.core.errors import NotApplicableError


def memory_limit() -> float:
    """Return half of the machine's memory, or of a lower limit on this process."""
    limits = [psutil.virtual_memory().total]
    if psutil.LINUX:
        process = psutil.Process()
        limits += [process.rlimit(kind)[0] for kind in (psutil.RLIMIT_AS, psutil.RLIMIT_DATA)]
    return min(limit for limit in limits if limit > 0) / 2


def require_memory(n_bytes: float, task: str, advice: str) -> None:
    """Refuse a task that needs more than `memory_limit`."""
    if n_bytes > memory_limit():
        raise NotApplicableError(
            f"{task} needs about {n_bytes / 1e9:,.1f} GB, over the limit of "
            f"{memory_limit() / 1e9:,.1f} GB (half of the memory here). {advice}"
        )
