"""Refusing work that cannot fit in memory, before it allocates."""

from contextlib import suppress
from pathlib import Path

import psutil

from handful.core.errors import NotApplicableError

_LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}  # Versions 2 and 1.


def memory_limit() -> float:
    """Return half of the machine's memory, or of a lower limit on this process."""
    limits = [psutil.virtual_memory().total]
    if psutil.LINUX:
        process = psutil.Process()
        limits += [process.rlimit(kind)[0] for kind in (psutil.RLIMIT_AS, psutil.RLIMIT_DATA)]
        limits += _cgroup_limits(Path("/"))
    return min(limit for limit in limits if limit > 0) / 2


def _cgroup_limits(root: Path) -> list[int]:
    """Docker and SLURM kill a process that passes the limit of its control group, or one above."""
    limits = []
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers in _LIMIT_FILES:
                own = Path(group.lstrip("/"))
                for folder in (own, *own.parents):
                    with suppress(OSError, ValueError):  # "max" is no limit.
                        file = (
                            root
                            / "sys/fs/cgroup"
                            / controllers
                            / folder
                            / _LIMIT_FILES[controllers]
                        )
                        limits.append(int(file.read_text()))
    return limits


def require_memory(n_bytes: float, task: str, advice: str) -> None:
    """Refuse a task that needs more than `memory_limit`."""
    if n_bytes > memory_limit():
        raise NotApplicableError(
            f"{task} needs about {n_bytes / 1e9:,.1f} GB, over the limit of "
            f"{memory_limit() / 1e9:,.1f} GB (half of the memory here). {advice}"
        )
