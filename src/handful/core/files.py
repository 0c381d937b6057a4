"""Writing files so that none is ever seen half-written."""

import fcntl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def atomic_write(target: Path) -> Iterator[Path]:
    """Yield a path to make a file or folder at, and move it to `target` if all goes well."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=target.parent) as scratch:
        draft = Path(scratch, target.name)
        yield draft
        draft.replace(target)


def write_text(target: Path, text: str) -> None:
    """Write UTF-8 text by rename."""
    with atomic_write(target) as draft:
        draft.write_text(text, encoding="utf-8")


@contextmanager
def claim(target: Path) -> Iterator[None]:
    """Wait until no other process is making a file, where the file system has locks."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with (lock := target.with_name(f".{target.name}.lock")).open("w") as file:
        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX)
        try:
            yield
        finally:
            lock.unlink(missing_ok=True)
