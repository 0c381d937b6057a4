"""Reads the sheet that a user has filled in."""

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


def read_sheet(path: Path, dataset: Dataset, *, ids_are_paths: bool) -> dict[int, str]:
    """Return the labels in a sheet by the row of `dataset`. An empty cell gives none.

    A sample is found by its `id`, or else by its `index`, since spreadsheets rewrite ids such as
    007. Files are found by path alone: adding one to a folder shifts the others' indices.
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
            normalize("NFC", name): row
            for row, name in enumerate(dataset.ids.tolist())
            if copies[name] == 1
        }
        by_index = {str(position): row for row, position in enumerate(dataset.positions)}
        found: dict[int, str] = {}
        for line, entry in text[labels != ""].iterrows():
            name = entry.get("id", "")
            row = by_id.get(name, by_id.get(name.replace("\\", "/")))
            if row is None and not (ids_are_paths and name):
                row = by_index.get(entry.get("index", ""))
            if row is None:
                raise InputError(f"Row {line}: {name or entry.get('index')!r} is not in the input.")
            if found.setdefault(row, labels[line]) != labels[line]:
                raise InputError(
                    f"Row {line} labels {dataset.ids[row]} differently from an earlier row."
                )
        if not found:
            raise InputError("Its label column is empty. Fill in some labels first.")
    return found
