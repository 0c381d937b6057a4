"""Finds the samples that the lines of a sheet, or a report's saved decisions, mean."""

import math
import re
from collections import Counter, defaultdict
from typing import Any
from unicodedata import normalize

import pandas as pd

from handful.core.errors import InputError
from handful.datasets.dataset import Dataset, label_text
from handful.datasets.fingerprints import fingerprints
from handful.datasets.readers.cells import labels_in
from handful.datasets.readers.frames import as_written
from handful.rendering.spreadsheets import unescaped

ROW_ID = re.compile(r"row \d+")
_LINE = ["id", "number", "label", "issue", "decision", "detail", "fingerprint"]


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


def _may_stand_for(written: str, original: str) -> bool:
    """Spreadsheets turn 007 into 7, long numbers into 1.23457E+11, and respell dates and times."""
    if written in ("", original):
        return True
    try:
        rounding = 1e-5 if "e" in written.lower() else 0
        return math.isclose(float(written.replace(",", ".")), float(original), rel_tol=rounding)
    except ValueError:
        return bool(re.fullmatch(r"\d+([-/:][\d.]+)+", original))
