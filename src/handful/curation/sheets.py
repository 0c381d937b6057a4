"""Reads the sheets that a user has filled in, and the decisions that a report saved."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from handful.core.errors import InputError
from handful.core.types import Indices
from handful.curation.inputs import format_for, path_of
from handful.datasets.dataset import Dataset, label_text
from handful.datasets.fingerprints import fingerprints
from handful.datasets.readers.any import reading
from handful.datasets.readers.cells import labels_in
from handful.datasets.readers.formats import format_of
from handful.datasets.readers.frames import as_written, frame_table
from handful.datasets.readers.label_files import joined, label_column, path_finder, value_finder
from handful.datasets.readers.layouts import LEVELS
from handful.datasets.readers.numbers import as_numbers, looks_numeric
from handful.datasets.readers.records import without_bookkeeping
from handful.datasets.readers.table import find_column
from handful.datasets.readers.tables import TABLES
from handful.datasets.readers.targets import with_target
from handful.rendering.spreadsheets import unescaped

ROW_ID = re.compile(r"row \d+")
_LINE = ["id", "number", "label", "issue", "decision", "detail", "fingerprint"]


def label_options(data: Any, label: str | None, sheets: Any) -> dict[str, Any]:
    """Return the reader's options. For a folder with `labels`, `label` names a column of those."""
    if sheets is None or format_for(data) != "files":
        return {"label": label}
    return {"label": label if label in LEVELS else None, "guess_label": False}


def _read_sheet(sheet: Any, dataset: Dataset, label: str | None) -> dict[int, str]:
    """Return the labels in a file, a DataFrame or a mapping, by the row of `dataset`."""
    if path := path_of(sheet):
        with reading(path):
            if format_of(path) not in TABLES:
                raise InputError("A sheet of labels should be a CSV, xlsx, JSON or Parquet file.")
            read = TABLES[format_of(path)]
            found = _joined_labels(without_bookkeeping(read(path, None)).cells, dataset, label)
            return _labels_by_row(read(path, True).cells, dataset) if found is None else found
    if isinstance(sheet, Mapping):
        sheet = pd.DataFrame({"index": list(sheet), "label": list(sheet.values())})
    if not isinstance(sheet, pd.DataFrame):
        raise InputError(
            "`labels` should be a sheet, as a path or a DataFrame, or a mapping from positions to "
            f"labels; not of the type {type(sheet).__name__}."
        )
    try:
        found = _joined_labels(cells := frame_table(sheet).cells, dataset, label)
        return _labels_by_row(cells, dataset) if found is None else found
    except InputError as error:
        raise InputError(f"`labels`: {error}") from error


def _joined_labels(
    cells: pd.DataFrame, dataset: Dataset, label: str | None
) -> dict[int, str] | None:
    """Read a table that Handful did not make, which may name more samples than there are."""
    names, ids = {name.casefold(): name for name in cells}, dataset.ids.tolist()
    is_files = bool(dataset.sources) or (dataset.kind == "text" and "." in ids[0])
    is_ours = "id" in names and (not is_files or cells[names["id"]].isin(ids).all())
    if {"index", "fingerprint"} & set(names) or (is_ours and "label" in names):
        return None
    finders = [value_finder(texts.tolist()) for texts in dataset.texts.T]
    if is_files:
        finders.append(path_finder(ids, dataset.test_mask.tolist()))
    elif not np.array_equal(dataset.ids, dataset.positions.astype(str)):
        finders.append(value_finder(ids))
    if (table := joined(cells, finders)) is None:
        return None
    is_named = label not in (None, *LEVELS) and label != dataset.label_name
    column = label_column(table, label if is_named and is_files else None)
    if column is None or column.empty:
        raise InputError("It names samples, but no column holds their labels.")
    return dict(zip(column.index.tolist(), labels_in(column).tolist(), strict=True))


def read_sheets(sheets: Any, dataset: Dataset, label: str | None) -> dict[int, str]:
    """Read no sheet, one or a list. Of several, the later label wins."""
    sheets = [] if sheets is None else sheets if isinstance(sheets, list | tuple) else [sheets]
    return {row: text for one in sheets for row, text in _read_sheet(one, dataset, label).items()}


def relabelled(
    dataset: Dataset, sheets: Any, rows: Indices, label: str | None, target: str | None
) -> Dataset:
    """Put the sheets' labels in place of those that `rows` of the dataset have."""
    entries = {} if sheets is None else read_sheets(sheets, dataset.subset(rows), label)
    if not entries:
        return dataset
    labels, given = dataset.labels.astype(object), pd.Series(entries.values(), name="label")
    if dataset.target == "number":
        if not looks_numeric(given).all():
            raise InputError(
                f"`labels` gives {given[~looks_numeric(given)].iloc[0]!r} for a number."
            )
        given = label_text(np.asarray(as_numbers(given, decimal_comma=False)))
    n_changed = np.count_nonzero(labels[rows[list(entries)]] != given)
    labels[rows[list(entries)]] = given
    note = f"{n_changed:,} label(s) were replaced, as asked."
    changed = replace(dataset, labels=labels.astype(str), notes=(*dataset.notes, note))
    if dataset.is_labelled:
        return changed
    column = pd.Series(changed.labels, name="The label")
    return with_target(replace(changed, target="classes"), column, target)


def as_text(cells: pd.DataFrame) -> pd.DataFrame:
    """Return a sheet's cells as they were before a CSV file held them, under lower-case names."""
    cells = as_written(cells).rename(columns=str.casefold)
    return cells.apply(lambda column: unescaped(pd.Series(labels_in(column), column.index)))


def is_review(text: pd.DataFrame) -> bool:
    """Whether a sheet is an issues.csv, or the decisions that a report saved."""
    return "issue" in text and "detail" in text


def accepted(review: pd.DataFrame) -> pd.DataFrame:
    """Return the issues that were accepted; all, if none was decided on."""
    if "decision" not in review:
        return review
    decisions = review.decision.str.casefold()
    for line, word in review.decision[~decisions.isin(["accepted", "dismissed", ""])].items():
        raise InputError(f"Row {line}: {word!r} is neither 'accepted' nor 'dismissed'.")
    return review.assign(decision=decisions)[decisions == "accepted"]


def find_rows(text: pd.DataFrame, dataset: Dataset) -> list[int | None]:
    """Return the row of `dataset` that each line of a sheet means, or None.

    A sample is found by its `id`, since indices shift when the input changes. Its `index` serves
    if there is no id, or the id there is what a spreadsheet may have made of it. A
    `fingerprint` overrules both.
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
        # The column that gave a sheet its ids may be a feature now.
        is_cell = is_numbering or (dataset.schema and name in _cells_of(dataset, indexed))
        return indexed if is_cell or _may_stand_for(name, dataset.ids[indexed]) else None

    both = text.reindex(columns=["id", "index"], fill_value="")
    rows = [find(*entry) for entry in both.itertuples(index=False)]
    if "fingerprint" not in text:
        return rows
    lines = text.rename(columns={"index": "number"}).reindex(columns=_LINE, fill_value="")
    return _by_content(list(zip(rows, lines.itertuples(), strict=True)), dataset)


def _cells_of(dataset: Dataset, row: int) -> list[str]:
    words = [] if dataset.words is None else dataset.words[row].tolist()
    return [*words, *label_text(dataset.samples[row]).tolist()]


def _by_content(entries: list[tuple[int | None, Any]], dataset: Dataset) -> list[int | None]:
    """Follow the samples that have moved. Lines for different samples get different equal rows."""
    equals, found = defaultdict[str, list[int]](list), dict[tuple[str, str], int | None]()
    for at, mark in enumerate(fingerprints(dataset).tolist()):
        equals[mark].append(at)

    labels = dataset.labels.tolist()

    def candidates(line: Any) -> list[int]:
        """Equal rows can still be told apart by the label that the line says they have, or lack."""
        is_new = (line.issue, line.decision) == ("wrong_label", "accepted")
        rows = equals[line.fingerprint]
        return [at for at in rows if (labels[at] == line.label) != is_new] or rows

    for row, line in entries:
        if not line.fingerprint or row in candidates(line):
            found[line.id, line.number] = row
    taken = set(found.values())
    for _, line in entries:
        if (line.id, line.number) not in found:
            # A copy that has been deleted since must not be found again in its original.
            is_last = (
                line.detail.startswith("copies") and len(set(equals[line.fingerprint]) - taken) < 2
            )
            free = (at for at in candidates(line) if at not in taken and not is_last)
            taken.add(found.setdefault((line.id, line.number), next(free, None)))
    return [found[line.id, line.number] for _, line in entries]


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


def _may_stand_for(written: str, original: str) -> bool:
    """Spreadsheets turn 007 into 7, long numbers into 1.23457E+11, and respell dates and times."""
    if written in ("", original):
        return True
    try:
        rounding = 1e-5 if "e" in written.lower() else 0
        return math.isclose(float(written.replace(",", ".")), float(original), rel_tol=rounding)
    except ValueError:
        return bool(re.fullmatch(r"\d+([-/:][\d.]+)+", original))
