"""The one file format of everything under data/: JSON and plain arrays in an npz, no pickles."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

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
        One for each trial, and for each budget or classifier within it.
    """

    path: Path
    about: dict[str, Any]
    records: list[dict[str, Any]]

    def arrays(self, record: int) -> dict[str, Array]:
        """Read the arrays of one record, by its index in `records`."""
        prefix = f"{record}/"
        with np.load(self.path, allow_pickle=False) as stored:
            return {n.removeprefix(prefix): stored[n] for n in stored if n.startswith(prefix)}


def load_result(path: str | PathLike[str]) -> Result:
    """Open a file that a tidy table names in its `fit_file` or `scores_file` column.

    Parameters
    ----------
    path : path
        Any npz file that the workflow stored, in this release or an earlier one.
    """
    with np.load(path, allow_pickle=False) as stored:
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


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else str(value)
