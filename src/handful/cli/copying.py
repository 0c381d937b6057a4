"""Copies the chosen files, frames or rows out of the input."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np

from handful.datasets.dataset import Dataset
from handful.datasets.readers.any import format_of
from handful.datasets.readers.folders import members_of
from handful.datasets.readers.tables import TABLES
from handful.datasets.readers.video import frames_of, upright
from handful.reporting.spreadsheets import write_csv


def copy_out(source: Path, options: dict[str, Any], chosen: Dataset, folder: Path) -> None:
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
        cells = TABLES[format](source, options.get("header")).cells
        write_csv(cells.iloc[chosen.positions], folder / "selected_rows.csv")
    else:
        labels: dict[str, Any] = {"y": chosen.labels} if chosen.is_labelled else {}
        np.savez(folder / "selected.npz", X=chosen.samples, index=chosen.positions, **labels)
