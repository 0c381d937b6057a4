"""The one file format of everything under data/: JSON and plain arrays in an npz, no pickles."""

import hashlib
import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.npyio import NpzFile

from handful.core.errors import InputError
from handful.core.files import atomic_write
from handful.core.types import Array

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Result:
    """A stored step of the workflow.

    Parameters
    ----------
    path : Path
        Its file.
    about : dict
        What made it: its inputs, its parameters and the libraries' versions.
    records : list of dict
        Its measurements. A tidy table gives the index of a row's own.
    """

    path: Path
    about: dict[str, Any]
    records: list[dict[str, Any]]

    def arrays(self, record: int) -> dict[str, Array]:
        """Read the arrays of one record, by its index in `records`."""
        prefix = f"{record}/"
        with _opened(self.path) as stored:
            return {n.removeprefix(prefix): stored[n] for n in stored if n.startswith(prefix)}


def load_result(path: str | PathLike[str]) -> Result:
    """Open a file that a tidy table names in its `fit_file` or `scores_file` column.

    Parameters
    ----------
    path : path
        Any npz file that the workflow stored, in this release or an earlier one.
    """
    with _opened(Path(path)) as stored:
        header = json.loads(stored["header"].tobytes())
    if header["format"] > FORMAT_VERSION:
        raise InputError(f"{path} has format {header['format']}, from a newer Handful. Upgrade.")
    return Result(Path(path), header["about"], header["records"])


def save_result(
    path: Path,
    about: Mapping[str, Any],
    entries: Iterable[tuple[Mapping[str, Any], Mapping[str, Array | None]]],
) -> None:
    """Write records, each with its arrays."""
    records: list[Mapping[str, Any]] = []
    arrays: dict[str, Any] = {}
    for record, named in entries:
        arrays |= {f"{len(records)}/{name}": a for name, a in named.items() if a is not None}
        records.append(record)
    header = {"format": FORMAT_VERSION, "about": about, "records": records}
    encoded = json.dumps(header, default=_plain).encode()
    with atomic_write(path) as draft:
        np.savez(draft, allow_pickle=False, header=np.frombuffer(encoded, np.uint8), **arrays)


def arrays_digest(arrays: Mapping[str, Array | None], facts: Any = None) -> str:
    """Hash some arrays' names, types, shapes and values."""
    digest = hashlib.sha256(repr(facts).encode())
    for name, array in arrays.items():
        if array is not None:
            array = np.ascontiguousarray(array.tolist() if array.dtype.kind in "UO" else array)
            digest.update(f"{name} {array.dtype} {array.shape}".encode())
            digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:12]


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as stored:
            yield stored
    except (zipfile.BadZipFile, EOFError, KeyError) as error:
        raise InputError(
            f"{path} is cut off or damaged. Delete it, and the workflow will compute it again."
        ) from error


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)
