"""Finds the samples that `include` and `exclude` name."""

from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from handful.core.duplicates import first_copies
from handful.core.errors import InputError
from handful.core.types import Indices
from handful.curation.inputs import path_of
from handful.curation.sheets import ROW_ID, accepted, as_text, find_rows, is_review
from handful.datasets.dataset import IN_TEST_SET, Dataset
from handful.datasets.readers.any import reading
from handful.datasets.readers.formats import format_of
from handful.datasets.readers.frames import frame_table
from handful.datasets.readers.table import NoRowsError
from handful.datasets.readers.tables import TABLES


@dataclass(frozen=True)
class NamedRows:
    """`left` are a dataset's rows that are not excluded, and `included` positions in `left`."""

    left: Indices
    included: Indices
    n_excluded: int
    warnings: list[str]

    @classmethod
    def of(cls, include: Any, exclude: Any, dataset: Dataset) -> "NamedRows":
        """Each takes ids, positions, files, DataFrames and selections, alone or in a list."""
        rows = dataset.training_rows
        train = dataset.subset(rows)
        example = f"Ids look like {str(train.ids[0])!r}."
        included, missing = _resolve("include", _sheets("include", include, train), train)
        if missing:
            raise InputError(
                f"`include` names {len(missing):,} sample(s) that this input does not offer, "
                f"such as {missing[0]!r}. {example}"
            )
        # What is to be kept out may well have been deleted since, or be unreadable.
        sheets = _sheets("exclude", exclude, train)
        excluded, missing = _resolve("exclude", [s for s in sheets if not is_review(s)], train)
        flagged, gone = _flagged(list(filter(is_review, sheets)), train)
        skipped = {name for item in dataset.skipped for name in (item.id, str(item.position))}
        skipped.update(dataset.ids[dataset.test_mask].tolist())
        missing = [name for name in missing + gone if name not in skipped]
        if missing and not len(excluded) + len(flagged):
            raise InputError(f"`exclude` names no sample, with {missing[0]!r} first. {example}")
        if len(both := np.intersect1d(included, np.r_[excluded, flagged])):
            raise InputError(f"{train.ids[both[0]]} is in both `include` and `exclude`.")
        if len(excluded):
            originals = first_copies(train.values)
            copies = np.flatnonzero(np.isin(originals, originals[excluded]))
            excluded = np.setdiff1d(copies, included)
        excluded = np.union1d(excluded, flagged)
        if len(excluded) == len(train):
            raise InputError("`exclude` leaves no sample to choose from.")
        left = np.setdiff1d(np.arange(len(dataset)), rows[excluded])
        absent = [f"{len(missing):,} of the samples to exclude are not in the input."]
        return cls(
            left, np.searchsorted(left, rows[included]), len(excluded), absent * bool(missing)
        )


def _flagged(sheets: list[pd.DataFrame], dataset: Dataset) -> tuple[Indices, list[str]]:
    """Resolve lists of issues, or decisions on them. Copies stay, since each has its own line."""
    rows, missing = set[int](), list[str]()
    for sheet in sheets:
        sheet = accepted(sheet[~sheet.issue.isin(["leak", "unreadable"])])
        if "decision" in sheet:
            # A label that has been put right is no reason to leave its sample out.
            now = ["" if row is None else dataset.labels[row] for row in find_rows(sheet, dataset)]
            is_right = sheet.label == np.array(now, dtype=str)
            if dataset.target == "number":
                is_right = np.isclose(*(pd.to_numeric(x, "coerce") for x in (sheet.label, now)))
            sheet = sheet[(sheet.issue != "wrong_label") | ~is_right]
        found, gone = _resolve("exclude", [sheet], dataset)
        # Copies that have been deleted since are no sign of a list for other data.
        gone = [] if (sheet.issue == "duplicate").all() else gone
        rows, missing = rows.union(found.tolist()), missing + gone
    return np.array(sorted(rows), np.intp), missing


def _resolve(
    option: str, sheets: list[pd.DataFrame], dataset: Dataset
) -> tuple[Indices, list[str]]:
    """Return the rows, and the names that are none."""
    rows, missing = list[int](), list[str]()
    for sheet in filter(len, sheets):
        if "reason" in sheet:  # A test set numbers its rows as the training set does.
            sheet = sheet[~sheet.reason.str.startswith(IN_TEST_SET)]
        try:
            found = find_rows(sheet, dataset)
        except InputError as error:
            raise InputError(f"`{option}`: {error}") from error
        for row, entry in zip(found, sheet.to_dict("records"), strict=True):
            if row is None:
                missing.append(entry.get("id") or entry.get("index", ""))
                continue
            if not entry.get("fingerprint"):
                _require_unmoved(option, row, entry, dataset)
            rows.append(row)
    return pd.unique(np.array(rows, np.intp)), missing


def _sheets(option: str, given: Any, dataset: Dataset) -> list[pd.DataFrame]:
    """Turn every way to name samples into tables of text with a column `id` or `index`."""
    is_one = isinstance(given, pd.DataFrame) or not is_list_like(given)
    items = [] if given is None else [given] if is_one else list(given)
    if items and all(isinstance(item, bool | np.bool_) for item in items):
        if not len(dataset) <= len(items) <= len(dataset) + len(dataset.skipped):
            raise InputError(f"A mask for `{option}` needs a value for each sample.")
        return [pd.DataFrame({"index": np.flatnonzero(items).astype(str)})]
    sheets, ids, numbers, known = [], [], [], set(dataset.ids.tolist())
    for item in items:
        if isinstance(item, Integral):
            numbers.append(int(item))
        elif isinstance(item, str) and item in known:
            ids.append(item)
        elif isinstance(item, pd.DataFrame) or hasattr(item, "selected"):
            frame = item if isinstance(item, pd.DataFrame) else item.selected
            sheets.append(as_text(frame_table(frame).cells))
        elif (path := path_of(item)) and path.is_file() and (sheet := _read(path)) is not None:
            sheets.append(sheet)
        else:
            raise InputError(
                f"`{option}`: {str(item)!r} is neither a list of samples, as a table or text file, "
                f"nor a sample's id. Ids look like {str(dataset.ids[0])!r}."
            )
    return [*sheets, pd.DataFrame({"id": ids}), _numbered(option, numbers, dataset)]


def _read(path: Path) -> pd.DataFrame | None:
    """Read a sheet with a column `id` or `index`, or one id per line; None for any other file."""
    if path.suffix.lower() in ("", ".txt"):
        with reading(path):
            lines = [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines()]
        return pd.DataFrame({"id": list(filter(None, lines))})
    try:
        read = TABLES[format_of(path)]
    except (InputError, KeyError):
        return None
    with reading(path):
        try:
            cells = read(path, True).cells
        except NoRowsError:  # As in a rejected.csv without rejects, or a list of one id.
            cells = read(path, False).cells
            return pd.DataFrame() if cells.shape[1] > 1 else as_text(cells.set_axis(["id"], axis=1))
        if cells.shape[1] > 1 or cells.columns[0].casefold() in ("id", "index"):
            return as_text(cells)
        return as_text(read(path, False).cells.set_axis(["id"], axis=1))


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
