"""Finds the label and the ids among a table's columns, and asks where it cannot be sure."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype, is_object_dtype

from handful.core.errors import InputError
from handful.core.targets import FEW_VALUES
from handful.core.types import Array, Floats
from handful.datasets.readers.cells import SAMPLE, clean_text, is_gap, levels_in, some
from handful.datasets.readers.column_types import MOSTLY, is_prose
from handful.datasets.readers.layouts import split_of
from handful.datasets.readers.table import LABEL_NAMES, Table, listed

ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(ids?|uuid)|attention_mask|index|idx|row|#|no\.?|unnamed: 0)|.*[a-z](Id|ID)"
)

_SURE_NAMES = LABEL_NAMES[:3]
_SPLIT_NAMES = ("split", "set", "subset", "partition", "usage")
_ENOUGH_ROWS = 20
# So many ties fail to appear by chance about once in a thousand columns.
_EXPECTED_TIES = 7
_LONG_NUMBER = 10**6


def guess_label(cells: pd.DataFrame, table: Table, *, is_expected: bool) -> str | None:
    """Take the column that is named like a label, or else the only one that could be."""
    folded = [name.casefold() for name in cells]
    named = [
        name
        for name in cells
        if name.casefold() in LABEL_NAMES and (name.casefold() != "y" or "x" not in folded)
    ]
    if table.usual_label in cells and table.usual_label in (named or cells):
        return table.usual_label
    if named:
        return _only([name for name in named if name.casefold() in _SURE_NAMES] or named, cells)
    if cells.shape[1] < 2 or (table.has_header and not is_expected):
        return None
    words, last = [name for name in cells if _holds_words(cells[name])], cells.columns[-1]
    if last in words and not table.has_header:  # Such files put their class last, by convention.
        return last
    are_texts = all(is_prose(cells[name]) or ID_NAME.fullmatch(name) for name in cells.columns[:-1])
    if (
        last not in words
        and (words or are_texts or not table.has_header)
        and _holds_codes(cells[last])
    ):
        words.append(last)
    return _only(words, cells) if words else None


def with_split(table: Table, taken: Collection[str | None] = ()) -> Table:
    """Take a column that says of each row whether it is for training or testing."""
    for name in (n for n in table.cells if n.casefold() in _SPLIT_NAMES and n not in taken):
        codes, levels = pd.factorize(levels_in(table.cells[name]))
        splits = np.array([split_of(level) for level in levels])
        if all(splits):
            is_test = pd.Series(splits[codes] == "test")
            return replace(
                table,
                cells=table.cells.drop(columns=name),
                is_test=is_test if is_test.nunique() > 1 else table.is_test,
                notes=(*table.notes, f"{name!r} says which rows are the test set, if any."),
            )
    return table


def is_named_id(cells: pd.Series) -> bool:
    """NO and Index can be measurements too, but those have decimals."""
    if not ID_NAME.fullmatch(str(cells.name)):
        return False
    return (
        is_object_dtype(cells)
        or not clean_text(some(cells)).str.fullmatch(r"-?\d+[.,]\d*[1-9]\d*").any()
    )


def _only(names: list[str], cells: pd.DataFrame) -> str:
    if len(names) > 1 and (
        is_object_dtype(cells[names[0]])
        or not all(holds(cells[name], levels_in(cells[names[0]])) for name in names[1:])
    ):
        raise InputError(
            f"Any of {listed(names)} could be the label. Name it with `label`, or give "
            '`label="none"`.'
        )
    return min(names, key=lambda name: _holds_codes(cells[name]))


def _holds_words(cells: pd.Series) -> bool:
    if is_object_dtype(cells) or is_numeric_dtype(cells) or ID_NAME.fullmatch(str(cells.name)):
        return False
    is_declared = isinstance(cells.dtype, pd.CategoricalDtype)
    if not is_declared and clean_text(some(cells)).str.fullmatch(r"[-\d.,]+").all():
        return False
    filled = pd.Series(levels_in(cells), dtype="string")
    filled = filled[~is_gap(filled)]
    if not is_declared and (
        some(filled).str.match(r"[^A-Za-z]*\d[^A-Za-z]*([a-z]{1,3})?$").mean() > 0.5
        or is_prose(cells)
    ):
        return False
    return 1 < filled.nunique() <= len(cells) / 2


def _holds_codes(cells: pd.Series) -> bool:
    if is_object_dtype(cells):
        return False
    levels = pd.Series(pd.unique(levels_in(cells)), dtype="string")
    levels = levels[~is_gap(levels)]
    return (
        1 < len(levels) <= min(FEW_VALUES, len(cells) / 4)
        and levels.str.fullmatch(r"[+-]?\d+").all()
    )


def holds(column: pd.Series, labels: Array) -> bool:
    """Say whether a column holds the labels under any names, apart from gaps in either."""
    if is_object_dtype(column) or not _agrees(some(column), labels[:: 1 + len(labels) // SAMPLE]):
        return False
    cells = levels_in(column)
    known = (labels != "") & (cells != "")
    ours, theirs = pd.factorize(cells[known])[0], pd.factorize(labels[known])[0]
    if theirs.max(initial=0) >= known.sum() / 2:  # Any two columns of distinct values would match.
        ours, theirs = cells[known], labels[known]
    return bool(known.sum() > (labels != "").sum() / 2 and np.array_equal(ours, theirs))


def _agrees(column: pd.Series, labels: Array) -> bool:
    """A quick first look: each label goes with one value, or with a gap."""
    pairs = set(zip(column.tolist(), labels.tolist(), strict=True))
    values = Counter(
        label for value, label in pairs if label and pd.notna(value) and value not in ("", "?")
    )
    return max(values.values(), default=0) <= 1


def is_serial(numbers: Floats, *, is_first: bool) -> bool | None:
    """Say whether whole numbers only count the rows; None if they may as well be a quantity."""
    numbers = numbers[~np.isnan(numbers)]
    if len(numbers) < _ENOUGH_ROWS or (numbers % 1).any():
        return False
    distinct = np.unique(numbers)
    if len(distinct) < MOSTLY * len(numbers):
        return False
    # Quantities tie by chance, and least often if they are spread evenly.
    if len(distinct) == len(numbers) and len(numbers) ** 2 / 2 > _EXPECTED_TIES * np.ptp(distinct):
        return True
    is_long = distinct[0] >= _LONG_NUMBER and len({len(f"{n:.0f}") for n in distinct[[0, -1]]}) == 1
    return None if is_first or is_long or (np.diff(numbers) >= 0).all() else False
