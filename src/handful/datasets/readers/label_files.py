"""Joins a table of labels to the samples that it names: metadata.csv, or a tool's export."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias
from unicodedata import normalize
from urllib.parse import unquote

import numpy as np
import pandas as pd
from pandas.api.types import is_object_dtype

from handful.core.errors import InputError
from handful.datasets.readers.cells import levels_in, some
from handful.datasets.readers.column_types import is_prose
from handful.datasets.readers.formats import PAGE_MARK
from handful.datasets.readers.roles import ID_NAME
from handful.datasets.readers.table import LABEL_NAMES, find_column, listed

Finder: TypeAlias = Callable[[str], list[int]]

# Label Studio puts eight hexadecimal digits before an uploaded file's name.
_UPLOAD = re.compile(r".*/upload/\d+/(?:[0-9a-f]{8}-)?|.*/local-files/\?d=")


def path_finder(names: Sequence[str], is_test: Sequence[bool]) -> Finder:
    """Find a file by a longer or shorter form of its path, with or without its ending."""
    whole, by_ending = defaultdict[str, list[int]](list), defaultdict[str, list[str]](list)
    for row, name in enumerate(names):
        whole[normalize("NFC", name).partition(PAGE_MARK)[0]].append(row)
    for name in whole:
        endings = _endings(name)
        uploaded = re.sub(r"[^-\w.]", "", endings[-1].replace(" ", "_"))
        for form in {uploaded, *endings, *(ending.rpartition(".")[0] for ending in endings)} - {""}:
            by_ending[form].append(name)

    def find(written: str) -> list[int]:
        path = _UPLOAD.sub("", written.replace("\\", "/")).removeprefix("./")
        for form in (path, unquote(path)):
            if longer := [ending for ending in _endings(form) if ending in whole]:
                return whole[longer[0]]
            if found := by_ending.get(form):
                found = [name for name in found if not is_test[whole[name][0]]] or found
                if len(found) > 1:
                    raise InputError(f"{written!r} could mean {found[0]} or {found[1]}.")
                return whole[found[0]]
        return []

    return find


def value_finder(values: Sequence[str], rows: Sequence[int]) -> Finder:
    found = defaultdict[str, list[int]](list)
    for row in rows:
        found[" ".join(values[row].split())].append(row)
    return lambda written: found.get(" ".join(written.split()), []) if written else []


def joined(cells: pd.DataFrame, finders: Sequence[Finder]) -> tuple[pd.DataFrame, str] | None:
    """Return the other columns by the rows of their samples, and a note on how they were found.

    A column goes by the first of `finders` that knows any of its cells.
    """
    options = []
    for name in (name for name in cells if not is_object_dtype(cells[name])):
        hits = ((_hits(cells[name], find), find) for find in finders)
        if found := next((pair for pair in hits if pair[0]), None):
            # Row numbers and classes can pass for the names of numbered files.
            is_sure = not all(map(str.isdigit, levels_in(some(cells[name]))))
            options.append((found[0] * (1 + is_sure), name, found[1]))
    if not options:
        return None
    _, name, find = max(options, key=lambda option: option[0])
    rows = pd.Series([find(cell) for cell in levels_in(cells[name])], cells.index).explode()
    note = (
        f"{name!r} names the samples"
        + f", but {rows.isna().sum():,} of its rows name none" * rows.hasnans
    )
    rows = rows.dropna()
    return cells.drop(columns=name).loc[rows.index].set_axis(rows.to_numpy(int)), f"{note}."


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
        marks = np.array([levels_in(cells[name]) for name in names])
        if (
            len(names) > 1
            and np.isin(marks, ["0", "1"]).all()
            and ((marks == "1").sum(0) == 1).all()
        ):
            return pd.Series(np.array(names)[(marks == "1").argmax(0)], cells.index, name="One-hot")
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
