"""Joins a table of labels to the samples that it names: metadata.csv, or a tool's export."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias
from unicodedata import normalize
from urllib.parse import unquote

import pandas as pd
from pandas.api.types import is_object_dtype

from handful.core.errors import InputError
from handful.datasets.readers.cells import levels_in
from handful.datasets.readers.column_types import is_prose
from handful.datasets.readers.roles import ID_NAME
from handful.datasets.readers.table import LABEL_NAMES, find_column, listed

Finder: TypeAlias = Callable[[str], list[int]]

# Label Studio puts eight hexadecimal digits before an uploaded file's name.
_UPLOAD = re.compile(r".*/upload/\d+/(?:[0-9a-f]{8}-)?|.*/local-files/\?d=")


def path_finder(names: Sequence[str], is_test: Sequence[bool]) -> Finder:
    """Find a file by a longer or shorter form of its path, with or without its ending."""
    whole = {normalize("NFC", name): row for row, name in enumerate(names)}
    by_ending = defaultdict[str, list[int]](list)
    for name, row in whole.items():
        for ending in _endings(name):
            for form in {ending, ending.rpartition(".")[0] or ending}:
                by_ending[form].append(row)

    def find(written: str) -> list[int]:
        path = _UPLOAD.sub("", written.replace("\\", "/")).removeprefix("./")
        for form in (path, unquote(path), path.replace("_", " ")):
            if rows := by_ending.get(form):
                rows = [row for row in rows if not is_test[row]] or rows
                if len(rows) > 1 and form not in whole:
                    raise InputError(
                        f"{written!r} could mean {names[rows[0]]} or {names[rows[1]]}."
                    )
                return [whole.get(form, rows[0])]
            if longer := [whole[ending] for ending in _endings(form) if ending in whole]:
                return longer[:1]
        return []

    return find


def value_finder(values: Sequence[str]) -> Finder:
    rows = defaultdict[str, list[int]](list)
    for row, value in enumerate(values):
        rows[value].append(row)
    return lambda written: rows.get(written, []) if written else []


def joined(cells: pd.DataFrame, finders: Sequence[Finder]) -> pd.DataFrame | None:
    """Return the other columns by the rows of their samples, if one column names samples."""
    names = [name for name in cells if not is_object_dtype(cells[name])]
    options = [(name, find) for name in names for find in finders]
    hits = [_hits(cells[name], find) for name, find in options]
    if not any(hits):
        return None
    name, find = options[hits.index(max(hits))]
    rows = (
        pd.Series([find(cell) for cell in levels_in(cells[name])], cells.index).explode().dropna()
    )
    return cells.drop(columns=name).loc[rows.index].set_axis(rows.to_numpy(int))


def label_column(cells: pd.DataFrame, wanted: str | None) -> pd.Series | None:
    """Return one label for each row of a joined table, if a column holds labels."""
    if wanted is None:
        names = [name for name in cells if name.casefold() in LABEL_NAMES] or [
            name
            for name, column in cells.items()
            if not (ID_NAME.fullmatch(name) and column.is_unique)
            and not is_object_dtype(column)
            and not is_prose(column)
        ]
        if len(names) > 1:
            raise InputError(f"Any of {listed(names)} could be the label. Name it with `label`.")
        if not names:
            return None
    column = cells[names[0] if wanted is None else find_column(cells, wanted)]
    if is_object_dtype(column):
        raise InputError(
            f"{column.name!r} holds lists, and Handful does not support several labels."
        )
    column = column[levels_in(column) != ""]
    if (counts := column.groupby(level=0).nunique()).max() > 1:
        raise InputError(
            f"It gives one sample the labels {listed(map(str, column[counts.idxmax()].unique()))}, "
            "and Handful does not support several labels."
        )
    return column[~column.index.duplicated()]


def _hits(column: pd.Series, find: Finder) -> int:
    rows = set[int]()
    for cell in pd.unique(levels_in(column)):
        try:
            rows.update(find(cell))
        except InputError:
            rows.add(-1)  # If this column wins, the error is raised again.
    return len(rows)


def _endings(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]
