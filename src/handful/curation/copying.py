"""Copies the chosen files, frames or rows out of the input."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from pyarrow.parquet import write_table

from handful.datasets.dataset import Dataset
from handful.datasets.readers.any import reading
from handful.datasets.readers.arrays import samples_name
from handful.datasets.readers.folders import members_of
from handful.datasets.readers.formats import PAGE_MARK, format_of
from handful.datasets.readers.frames import as_written
from handful.datasets.readers.layouts import split_of
from handful.datasets.readers.parquet import open_parquet
from handful.datasets.readers.tables import TABLES
from handful.rendering.spreadsheets import write_csv


def copy_out(source: Path, header: bool | None, chosen: Dataset, folder: Path) -> None:
    """Write files and frames under `selected/`, rows to a CSV file, and arrays to an npz."""
    from handful.datasets.readers.video import Frames, upright  # Slow to import.

    format = format_of(source)
    if format == "files":
        names = {name.partition(PAGE_MARK)[0] for name in chosen.ids.tolist()}
        with members_of(source) as members:
            for member in (member for member in members if str(member.name) in names):
                target = folder / "selected" / member.name
                target.parent.mkdir(parents=True, exist_ok=True)
                with member.open() as original, target.open("wb") as copy:  # type: ignore[union-attr]
                    shutil.copyfileobj(original, copy)
    elif format == "video":
        (folder / "selected").mkdir()
        times = dict(zip(chosen.positions.tolist(), np.asarray(chosen.times), strict=True))
        for position, frame in enumerate(frames := Frames(source)):
            if position in times:
                picture = upright(frame, frames.shown_size(frame))
                picture.save(folder / "selected" / f"{times[position]:09.3f}s.png")
    elif format == "parquet" and chosen.is_images:
        write_table(open_parquet(source).take(chosen.positions), folder / "selected.parquet")
    elif format in TABLES:
        table = TABLES[format](source, header)
        rows = as_written(table.cells.iloc[chosen.positions])
        write_csv(
            rows, folder / "selected_rows.csv", separator=";" if table.separator == ";" else ","
        )
    else:
        with reading(source):
            arrays = _arrays(source, format, chosen)
        np.savez(folder / "selected.npz", **arrays)


def _arrays(source: Path, format: str, chosen: Dataset) -> dict[str, Any]:
    """NumPy's plain files keep their own names, types and values; others are written as read."""
    rows = chosen.positions
    if format == "npy":
        return {"index": rows, "X": np.load(source, mmap_mode="r")[rows]}
    if format == "npz":
        with np.load(source) as stored:
            if not ("indptr" in stored or any(map(split_of, stored))):
                length, kept = stored[samples_name(stored)].shape[:1], {"index": rows}
                for name in stored:
                    with suppress(ValueError):  # A pickle is never loaded.
                        array = stored[name]
                        kept[name] = array[rows] if array.shape[:1] == length else array
                return kept
    known = {"y": chosen.labels if chosen.is_labelled else None, "groups": chosen.groups}
    return {"index": rows, "X": chosen.samples} | {k: v for k, v in known.items() if v is not None}
