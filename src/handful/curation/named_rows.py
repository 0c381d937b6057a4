"""Finds the samples that `include` and `exclude` name."""

from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from handful.core.errors import InputError
from handful.core.types import Indices
from handful.curation.inputs import path_of
from handful.curation.sheets import ROW_ID, as_text, find_rows
from handful.datasets.dataset import Dataset
from handful.datasets.readers.any import reading
from handful.datasets.readers.formats import format_of
from handful.datasets.readers.frames import frame_table
from handful.datasets.readers.tables import TABLES


@dataclass(frozen=True)
class NamedRows:
    """Rows of the training data.

    Attributes
    ----------
    earlier : those of `included` that an earlier selection chose, having seen the other samples
    """

    included: Indices
    earlier: Indices
    excluded: Indices
    warnings: list[str]

    @classmethod
    def of(cls, include: Any, exclude: Any, dataset: Dataset) -> "NamedRows":
        """Each takes ids, positions, files, DataFrames and selections, alone or in a list."""
        included, earlier, missing = _resolve("include", include, dataset)
        if missing:
            raise InputError(
                f"`include` names {len(missing):,} sample(s) that this input does not offer, "
                f"such as {missing[0]!r}. Take them off the list."
            )
        # What is to be kept out may well have been deleted since.
        excluded, _, missing = _resolve("exclude", exclude, dataset)
        if missing and not len(excluded) and set(missing).isdisjoint(s.id for s in dataset.skipped):
            raise InputError(f"`exclude` names no sample of this input: {missing[0]!r} is none.")
        if len(both := np.intersect1d(included, excluded)):
            raise InputError(f"{dataset.ids[both[0]]} is in both `include` and `exclude`.")
        if len(excluded) == len(dataset):
            raise InputError("`exclude` leaves no sample to choose from.")
        absent = f"{len(missing):,} of the samples to exclude are not among those to choose from."
        return cls(included, earlier, excluded, [absent] * bool(missing))


def _resolve(option: str, given: Any, dataset: Dataset) -> tuple[Indices, Indices, list[str]]:
    """Return the rows, those of them that are an earlier selection's, and the unknown names."""
    is_one = isinstance(given, pd.DataFrame) or not is_list_like(given)
    items = [] if given is None else [given] if is_one else list(given)
    if items and all(isinstance(item, bool | np.bool_) for item in items):
        items = np.flatnonzero(items).tolist()
    sheets, ids, numbers, known = [], [], [], set(dataset.ids.tolist())
    for item in items:
        if isinstance(item, Integral):
            numbers.append(int(item))
        elif isinstance(item, str) and item in known:
            ids.append(item)
        elif isinstance(item, pd.DataFrame) or hasattr(item, "selected"):
            frame = item if isinstance(item, pd.DataFrame) else item.selected
            sheets.append(as_text(frame_table(frame).cells))
        elif (path := path_of(item)) and path.is_file():
            sheets.append(_read(path))
        else:
            raise InputError(f"`{option}`: {str(item)!r} is neither a file nor a sample's id.")
    sheets += [pd.DataFrame({"id": ids}), _numbered(option, numbers, dataset)]

    rows, earlier, missing = list[int](), list[int](), list[str]()
    for sheet in filter(len, sheets):
        try:
            found = find_rows(sheet, dataset)
        except InputError as error:
            raise InputError(f"`{option}`: {error}") from error
        for row, entry in zip(found, sheet.to_dict("records"), strict=True):
            if row is None:
                missing.append(entry.get("id") or entry.get("index", ""))
            else:
                _require_unmoved(option, row, entry, dataset)
                rows.append(row)
                earlier += [row] * ("rank" in sheet)
    return pd.unique(np.array(rows, np.intp)), np.array(earlier, np.intp), missing


def _read(path: Path) -> pd.DataFrame:
    """Read a sheet with a column `id` or `index`, or else one id per line."""
    with reading(path):
        if path.suffix.lower() not in ("", ".txt"):
            if format_of(path) not in TABLES:
                raise InputError("It should be a CSV or xlsx file, or text with one id per line.")
            cells = TABLES[format_of(path)](path, True).cells
            if cells.shape[1] > 1 or cells.columns[0].casefold() in ("id", "index"):
                return as_text(cells)
            return as_text(TABLES[format_of(path)](path, False).cells.set_axis(["id"], axis=1))
        lines = [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines()]
        return pd.DataFrame({"id": list(filter(None, lines))})


def _numbered(option: str, numbers: list[int], dataset: Dataset) -> pd.DataFrame:
    """Whole numbers may be positions, as `indices` are, or ids."""
    readings = [pd.DataFrame({name: list(map(str, numbers))}) for name in ("index", "id")]
    by_index, by_id = (find_rows(sheet, dataset) if numbers else [] for sheet in readings)
    if None not in by_index and None not in by_id and by_index != by_id:
        raise InputError(
            f"The numbers of `{option}` could be positions or ids. Give ids as text, or positions "
            "as a DataFrame with the column 'index'."
        )
    return readings[by_id.count(None) < by_index.count(None)]


def _require_unmoved(option: str, row: int, entry: dict[Any, Any], dataset: Dataset) -> None:
    """A row's number means another row once the table has been sorted; its label then shows it."""
    name = dataset.ids[row]
    is_number = ROW_ID.fullmatch(name) or name == str(dataset.positions[row])
    if (
        is_number
        and dataset.is_labelled
        and entry.get("label") not in (None, "", dataset.labels[row])
    ):
        raise InputError(
            f"`{option}` gives {name} the label {entry['label']!r}, but it has "
            f"{str(dataset.labels[row])!r} now. Without a column of ids, rows are known by their "
            "number, so add new ones at the end. If only labels changed, delete the list's labels."
        )
