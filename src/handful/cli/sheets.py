"""Reads the sheet that a user has filled in."""

import math
import re
from collections import Counter
from pathlib import Path
from unicodedata import normalize

import pandas as pd

from handful.core.errors import InputError
from handful.datasets.dataset import Dataset
from handful.datasets.readers.any import format_of, reading
from handful.datasets.readers.columns import find_column, labels_in
from handful.datasets.readers.tables import TABLES
from handful.reporting.spreadsheets import unescaped


def read_sheet(path: Path, dataset: Dataset) -> dict[int, str]:
    """Return the labels in a sheet by the row of `dataset`. An empty cell gives none.

    A sample is found by its `id`, since indices shift when the input changes. Its `index` serves
    if there is no id, or the id there is what a spreadsheet may have made of it.
    """
    with reading(path):
        if format_of(path) not in TABLES:
            raise InputError("A sheet of labels should be a CSV or xlsx file.")
        cells = TABLES[format_of(path)](path, True).cells.rename(columns=str.casefold)
        text = cells.apply(lambda column: unescaped(pd.Series(labels_in(column), column.index)))
        labels = text[find_column(cells, "label")]
        if "id" not in text and "index" not in text:
            raise InputError("It needs a column `id` or `index` to say which samples are meant.")

        copies = Counter(dataset.ids.tolist())
        by_id = {
            normalize("NFC", name).strip(): row
            for row, name in enumerate(dataset.ids.tolist())
            if copies[name] == 1
        }
        by_index = {str(position): row for row, position in enumerate(dataset.positions)}
        found: dict[int, str] = {}
        for line, entry in text[labels != ""].iterrows():
            name = entry.get("id", "")
            row = by_id.get(name, by_id.get(name.replace("\\", "/")))
            indexed = by_index.get(entry.get("index", ""))
            if row is None and indexed is not None and _may_stand_for(name, dataset.ids[indexed]):
                row = indexed
            if row is None:
                raise InputError(f"Row {line}: {name or entry.get('index')!r} is not in the input.")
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
