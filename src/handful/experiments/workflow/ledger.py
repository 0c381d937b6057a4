"""Tells Snakemake which jobs have work to do.

Snakemake goes by files and their times, and deletes a job's outputs before it runs and when it
fails. So stored results are no rule's outputs. A job reads `<name>.json`, stores what is missing of
it, and leaves `<name>.done`, which is checked against the store at every start.
"""

import fcntl
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from handful.core.errors import InputError
from handful.core.files import atomic_write, write_text

_LONG_AGO = 1


class Job(NamedTuple):
    """`name` is a path without its ending."""

    name: str
    worklist: Mapping[str, Any]
    is_done: bool

    @property
    def flag(self) -> str:
        return f"{self.name}.done"


def post(job: Job) -> None:
    """Write a job's worklist, and set its flag. Flags share one time, so none outdates another."""
    _write(job.name, job.worklist)
    flag = Path(job.flag)
    if not job.is_done:
        flag.unlink(missing_ok=True)
    elif not flag.exists() or flag.stat().st_mtime != _LONG_AGO:
        with atomic_write(flag) as draft:
            draft.touch()
            os.utime(draft, (_LONG_AGO, _LONG_AGO))


def post_report(name: str, worklist: Mapping[str, Any], *, is_due: bool = False) -> None:
    """Write the worklist of a table or page, which is made anew when that file is."""
    _write(name, worklist, is_due)


def _write(name: str, worklist: Mapping[str, Any], regardless: bool = False) -> None:
    file, text = Path(f"{name}.json"), json.dumps(worklist, indent=1)
    if regardless or not file.exists() or file.read_text(encoding="utf-8") != text:
        write_text(file, text)


def hold(folder: str) -> None:
    """Keep other processes from rewriting a run's worklists, until this one ends.

    Snakemake's own lock comes too late, and a dry run takes none.
    """
    Path(folder).mkdir(parents=True, exist_ok=True)
    lock = os.open(Path(folder, ".lock"), os.O_WRONLY | os.O_CREAT, 0o666)
    try:
        fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise InputError(
            f"Another Snakemake is at work in {folder}. Wait for it, or name this run otherwise "
            "with --config run=NAME; the two will share their measurements."
        ) from None
    except OSError:
        pass  # Some file systems have no locks.
