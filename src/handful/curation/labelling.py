"""Reads the option `labels`: sheets, saved decisions, and tables that other tools made."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from handful.core.errors import InputError
from handful.core.progress import logger
from handful.core.types import Indices
from handful.curation.inputs import format_for, path_of
from handful.curation.sheets import accepted, as_text, find_rows, is_review
from handful.datasets.dataset import Dataset, label_text
from handful.datasets.readers.any import reading
from handful.datasets.readers.cells import labels_in
from handful.datasets.readers.formats import format_of
from handful.datasets.readers.frames import frame_table
from handful.datasets.readers.label_files import joined, label_column, path_finder, value_finder
from handful.datasets.readers.layouts import LEVELS
from handful.datasets.readers.numbers import as_numbers, looks_numeric
from handful.datasets.readers.records import without_bookkeeping
from handful.datasets.readers.roles import with_split
from handful.datasets.readers.table import Table, find_column
from handful.datasets.readers.tables import TABLES
from handful.datasets.readers.targets import with_target
from handful.rendering.spreadsheets import unescaped


def label_options(data: Any, label: str | None, sheets: Any) -> dict[str, Any]:
    """Return the reader's options. For a folder with `labels`, `label` names a column of those."""
    if sheets is None or format_for(data) != "files":
        return {"label": label}
    return {"label": label if label in LEVELS else None, "guess_label": False}


def read_sheets(sheets: Any, dataset: Dataset, rows: Indices, label: str | None) -> dict[int, str]:
    """Return the labels in no sheet, one or a list, by the row of `dataset`. The later one wins.

    Only the names of files are looked for outside `rows`.
    """
    sheets = [] if sheets is None else sheets if isinstance(sheets, list | tuple) else [sheets]
    found: dict[int, str] = {}
    for sheet in sheets:
        with reading(path) if (path := path_of(sheet)) else _in_memory():
            entries = _joined_labels(_cells(sheet, None), dataset, rows, label)
            if entries is None:
                own = _labels_by_row(_cells(sheet, True), dataset.subset(rows))
                entries = {int(rows[row]): text for row, text in own.items()}
        found |= entries
    return found


def relabelled(
    dataset: Dataset, sheets: Any, rows: Indices, label: str | None, target: str | None
) -> Dataset:
    """Put the sheets' labels in place of those that the dataset has."""
    entries = {} if sheets is None else read_sheets(sheets, dataset, rows, label)
    if not entries:
        return dataset
    labels, given = dataset.labels.astype(object), pd.Series(entries.values(), name="label")
    if dataset.target == "number":
        if not looks_numeric(given).all():
            raise InputError(
                f"`labels` gives {given[~looks_numeric(given)].iloc[0]!r} for a number."
            )
        given = label_text(np.asarray(as_numbers(given, decimal_comma=False)))
    n_changed = np.count_nonzero(labels[list(entries)] != given)
    labels[list(entries)] = given
    note = f"{n_changed:,} label(s) were replaced, as asked."
    changed = replace(dataset, labels=labels.astype(str), notes=(*dataset.notes, note))
    if dataset.is_labelled:
        return changed
    column = pd.Series(changed.labels, name="The label")
    return with_target(replace(changed, target="classes"), column, target)


@contextmanager
def _in_memory() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"`labels`: {error}") from error


def _cells(sheet: Any, header: bool | None) -> pd.DataFrame:
    if path := path_of(sheet):
        if format_of(path) not in TABLES:
            raise InputError("A sheet of labels should be a CSV, xlsx, JSON or Parquet file.")
        return without_bookkeeping(TABLES[format_of(path)](path, header)).cells
    if isinstance(sheet, Mapping):
        sheet = pd.DataFrame({"index": list(sheet), "label": list(sheet.values())})
    if not isinstance(sheet, pd.DataFrame):
        raise InputError(
            "It should be a sheet, as a path or a DataFrame, or a mapping from positions to "
            f"labels; not of the type {type(sheet).__name__}."
        )
    return frame_table(sheet).cells


def _joined_labels(
    cells: pd.DataFrame, dataset: Dataset, rows: Indices, label: str | None
) -> dict[int, str] | None:
    """Read a table that Handful did not make, which may name more samples than there are."""
    names, ids, is_test = set(map(str.casefold, cells)), dataset.ids.tolist(), dataset.test_mask
    is_ours = {"id", "label"} <= names and ("index" in names or not dataset.sources)
    if "fingerprint" in names or is_ours or names <= {"index", "label"}:
        return None
    finders = [value_finder(texts.tolist(), rows.tolist()) for texts in dataset.texts.T]
    if dataset.sources:  # With its folder's name, train/1.png is not test/1.png.
        tops = np.array([Path(source).resolve().name for source in dataset.sources])[
            -is_test.astype(int)
        ]
        longer = [f"{top}/{name}" for top, name in zip(tops, ids, strict=True)]
        finders += [path_finder(paths, is_test.tolist()) for paths in (longer, ids)]
    elif not np.array_equal(dataset.ids, dataset.positions.astype(str)):
        finders.append(value_finder(ids, rows.tolist()))
    found = joined(cells.drop(columns="index", errors="ignore"), finders)
    if found is None and not names & {"id", "index"}:
        raise InputError(
            f"It needs a column 'id' or 'index', or another that names samples as {ids[0]!r} does."
        )
    if found is None:
        return None
    logger.info("  In the table of labels, %s", found[1])
    is_named = dataset.sources and label not in (None, *LEVELS, dataset.label_name)
    column = label_column(with_split(Table(found[0])).cells, label if is_named else None)
    if column is None or column.empty:
        raise InputError("Its label column is empty. Fill in some labels first.")
    labels = unescaped(pd.Series(labels_in(column)))
    return dict(zip(column.index.tolist(), labels.tolist(), strict=True))


def _labels_by_row(cells: pd.DataFrame, dataset: Dataset) -> dict[int, str]:
    """An empty cell gives no label."""
    text = as_text(cells)
    if is_review(text):
        text = accepted(text).query("issue == 'wrong_label'")
    labels = text[find_column(text, "label")]
    found: dict[int, str] = {}
    for line, row in zip(
        labels.index[labels != ""], find_rows(text[labels != ""], dataset), strict=True
    ):
        if row is None:
            entry = text.loc[line]
            name, hint = entry.get("id") or entry.get("index"), "."
            if entry.get("fingerprint"):
                hint = (
                    " as it was when the sheet was made. If it was only edited, and has not moved, "
                    "delete its fingerprint."
                )
            raise InputError(f"Row {line}: {name!r} is not in the input{hint}")
        if found.setdefault(row, labels[line]) != labels[line]:
            raise InputError(
                f"Row {line} labels {dataset.ids[row]} differently from an earlier row."
            )
    if not found and not is_review(text):
        raise InputError("Its label column is empty. Fill in some labels first.")
    return found
