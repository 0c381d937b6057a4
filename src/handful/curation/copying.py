"""Copies the chosen files, frames or rows out of the input."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np

from handful.datasets.dataset import Dataset
from handful.datasets.readers.any import reading
from handful.datasets.readers.folders import members_of
from handful.datasets.readers.formats import format_of
from handful.datasets.readers.tables import TABLES
from handful.datasets.readers.video import frames_of, upright
from handful.rendering.spreadsheets import write_csv


def copy_out(source: Path, header: bool | None, chosen: Dataset, folder: Path) -> None:
    """Write files and frames under `selected/`, rows to a CSV file, and arrays to an npz."""
    format = format_of(source)
    if format == "images":
        names = set(chosen.ids.tolist())
        with members_of(source) as members:
            for member in (member for member in members if str(member.name) in names):
                target = folder / "selected" / member.name
                target.parent.mkdir(parents=True, exist_ok=True)
                with member.open() as original, target.open("wb") as copy:  # type: ignore[union-attr]
                    shutil.copyfileobj(original, copy)
    elif format == "video":
        (folder / "selected").mkdir()
        positions = set(chosen.positions.tolist())
        for position, seconds, frame in frames_of(source):
            if position in positions:
                upright(frame).save(folder / "selected" / f"{seconds:09.3f}s.png")
    elif format in TABLES:
        table = TABLES[format](source, header)
        rows, separator = table.cells.iloc[chosen.positions], ";" if table.decimal_comma else ","
        write_csv(rows, folder / "selected_rows.csv", separator=separator)
    else:
        with reading(source):
            arrays = _arrays(source, format, chosen)
        np.savez(folder / "selected.npz", **arrays)


def _arrays(source: Path, format: str, chosen: Dataset) -> dict[str, Any]:
    """NumPy's files keep their own names, types and values; the others are written as read."""
    rows = chosen.positions
    if format == "npy":
        return {"index": rows, "X": np.load(source, mmap_mode="r")[rows]}
    if format == "npz":
        with np.load(source) as stored:
            length = max(stored.values(), key=lambda array: array.size).shape[:1]
            return {"index": rows} | {
                name: array[rows] if array.shape[:1] == length else array
                for name, array in stored.items()
            }
    known = {"y": chosen.labels if chosen.is_labelled else None, "groups": chosen.groups}
    return {"index": rows, "X": chosen.samples} | {k: v for k, v in known.items() if v is not None}
