"""Reads the sheet that a user has filled in."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

import pandas as pd

from handful.core.errors import InputError
from handful.curation.inputs import path_of
from handful.datasets.dataset import Dataset
from handful.datasets.readers.any import reading
from handful.datasets.readers.columns import find_column, labels_in
from handful.datasets.readers.formats import format_of
from handful.datasets.readers.frames import frame_table
from handful.datasets.readers.tables import TABLES
from handful.rendering.spreadsheets import unescaped

ROW_ID = re.compile(r"row \d+")


def read_sheet(sheet: Any, dataset: Dataset) -> dict[int, str]:
    """Return the labels in a file, a DataFrame or a mapping, by the row of `dataset`."""
    if path := path_of(sheet):
        with reading(path):
            if format_of(path) not in TABLES:
                raise InputError("A sheet of labels should be a CSV or xlsx file.")
            return _labels_by_row(TABLES[format_of(path)](path, True).cells, dataset)
    if isinstance(sheet, Mapping):
        sheet = pd.DataFrame({"index": list(sheet), "label": list(sheet.values())})
    if not isinstance(sheet, pd.DataFrame):
        raise InputError(
            "`labels` should be a sheet, as a path or a DataFrame, or a mapping from positions to "
            f"labels; not of the type {type(sheet).__name__}."
        )
    try:
        return _labels_by_row(frame_table(sheet).cells, dataset)
    except InputError as error:
        raise InputError(f"`labels`: {error}") from error


def as_text(cells: pd.DataFrame) -> pd.DataFrame:
    """Return a sheet's cells as they were before a CSV file held them, under lower-case names."""
    cells = cells.rename(columns=str.casefold)
    return cells.apply(lambda column: unescaped(pd.Series(labels_in(column), column.index)))


def find_rows(text: pd.DataFrame, dataset: Dataset) -> list[int | None]:
    """Return the row of `dataset` that each line of a sheet means, or None.

    A sample is found by its `id`, since indices shift when the input changes. Its `index` serves
    if there is no id, or the id there is what a spreadsheet may have made of it.
    """
    if "id" not in text and "index" not in text:
        raise InputError("It needs a column 'id' or 'index' to say which samples are meant.")
    copies = Counter(dataset.ids.tolist())
    by_id = {
        normalize("NFC", name).strip(): row
        for row, name in enumerate(dataset.ids.tolist())
        if copies[name] == 1
    }
    by_index = {str(position): row for row, position in enumerate(dataset.positions)}

    def find(name: str, index: str) -> int | None:
        row, indexed = by_id.get(name, by_id.get(name.replace("\\", "/"))), by_index.get(index)
        if row is not None or indexed is None:
            return row
        # An id that only numbers the row is spelt one way for a file, another for a DataFrame.
        ids = {name, dataset.ids[indexed]}
        is_numbering = index in ids and any(map(ROW_ID.fullmatch, ids))
        return indexed if is_numbering or _may_stand_for(name, dataset.ids[indexed]) else None

    both = text.reindex(columns=["id", "index"], fill_value="")
    return [find(*entry) for entry in both.itertuples(index=False)]


def _labels_by_row(cells: pd.DataFrame, dataset: Dataset) -> dict[int, str]:
    """An empty cell gives no label."""
    text = as_text(cells)
    labels = text[find_column(text, "label")]
    found: dict[int, str] = {}
    for line, row in zip(
        labels.index[labels != ""], find_rows(text[labels != ""], dataset), strict=True
    ):
        if row is None:
            entry = text.loc[line]
            raise InputError(
                f"Row {line}: {entry.get('id') or entry.get('index')!r} is not in the input."
            )
        if found.setdefault(row, labels[line]) != labels[line]:
            raise InputError(
                f"Row {line} labels {dataset.ids[row]} differently from an earlier row."
            )
    if not found:
        raise InputError("Its label column is empty. Fill in some labels first.")
    return found


def _may_stand_for(written: str, original: str) -> bool:
    """Spreadsheets turn 007 into 7, long numbers into 1.23457E+11, and respell dates and times."""
    if written in ("", original):
        return True
    try:
        rounding = 1e-5 if "e" in written.lower() else 0
        return math.isclose(float(written.replace(",", ".")), float(original), rel_tol=rounding)
    except ValueError:
        return bool(re.fullmatch(r"\d+([-/:][\d.]+)+", original))
