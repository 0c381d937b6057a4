"""The files of a folder or an archive, behind one interface. Nothing is ever extracted."""

import hashlib
import json
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, Any

from handful.core.errors import InputError
from handful.datasets.readers.limits import (
    MAX_ARCHIVE_BYTES,
    MAX_ARCHIVE_RATIO,
    MAX_FILES,
    MAX_IMAGE_BYTES,
    require_at_most,
)

_CLUTTER = ("__MACOSX", "@eaDir", "__pycache__")


@dataclass(frozen=True)
class Member:
    """A file, named by its path from the top of the folder or archive."""

    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes] | None]


@contextmanager
def members_of(path: Path) -> Iterator[list[Member]]:
    """List the files that are not hidden, in the order that is quickest to read."""
    if path.is_dir():
        yield _visible(_walk(path))
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            files = (info for info in zipped.infolist() if not info.is_dir())
            listing = ((i.filename, i.file_size, partial(zipped.open, i)) for i in files)
            yield _visible(_checked(listing, path))
    elif tarfile.is_tarfile(path):
        with tarfile.open(path) as tar:
            entries = ((i.name, i.size, partial(tar.extractfile, i)) for i in tar if i.isfile())
            yield _visible(_checked(entries, path))
    else:
        raise InputError("It is no whole zip or tar archive. If it is one packed file, unpack it.")


def content_of(member: Member) -> bytes | str:
    """Return a file's bytes, or the reason why they cannot be had."""
    try:
        require_at_most(member.size, MAX_IMAGE_BYTES, "it", "bytes")
        with member.open() as file:  # type: ignore[union-attr]
            return file.read()
    except InputError as error:
        return f"too large: {error}"
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        return f"unreadable: {error}"


def content_digest(path: Path) -> str:
    """Hash a file, or the names and contents of the visible files in a folder."""
    if path.is_dir():
        listing = sorted((str(m.name), _digest(m.open)) for m in _visible(_walk(path)) if m.size)
        return hashlib.sha256(json.dumps(listing).encode()).hexdigest()
    return _digest(partial(_open, path))


def _digest(opener: Callable[[], Any]) -> str:
    with opener() as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _walk(top: Path) -> Iterator[Member]:
    for folder, folders, files in os.walk(top, followlinks=True):
        here = Path(folder)
        # Class folders are often links; only one that leads back up is left out.
        above = {parent.resolve() for parent in (here, *here.parents)}
        folders[:] = [n for n in folders if n[0] != "." and (here / n).resolve() not in above]
        for file in (here / name for name in files):
            size = file.stat().st_size if file.is_file() else 0
            yield Member(PurePosixPath(file.relative_to(top)), size, partial(_open, file))


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _checked(
    listing: Iterator[tuple[str, int, Callable[[], IO[bytes] | None]]], archive: Path
) -> Iterator[Member]:
    limit = min(MAX_ARCHIVE_BYTES, max(MAX_ARCHIVE_RATIO * archive.stat().st_size, 10**8))
    total = 0
    for name, size, opener in listing:
        path = PureWindowsPath(name)  # Takes either slash as a separator.
        if path.anchor or ".." in path.parts:
            raise InputError(f"Its member {name!r} points outside the archive.")
        total += size
        require_at_most(total, limit, "Unpacked, it", "bytes or more")
        yield Member(PurePosixPath(*path.parts), size, opener)


def _visible(members: Iterator[Member]) -> list[Member]:
    visible = []
    for member in members:
        if not any(part[0] == "." or part in _CLUTTER for part in member.name.parts):
            # A name that is not UTF-8 could not be written into a table or a page.
            name = os.fsencode(member.name).decode(errors="backslashreplace")
            visible.append(replace(member, name=PurePosixPath(name)))
            require_at_most(len(visible), MAX_FILES, "It", "files or more")
    return visible
