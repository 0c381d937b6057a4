"""Finds the table in a grid of text: past titles and empty rows, header or not."""

import numpy as np
import pandas as pd

from handful.core.errors import InputError
from handful.datasets.readers.cells import clean_text, is_gap
from handful.datasets.readers.numbers import looks_numeric
from handful.datasets.readers.table import LABEL_NAMES, NoRowsError, Table, require_distinct

HEAD_ROWS = 200

_TOTAL = r"(?i)(grand )?(totals?|sum|average|mean):?"


def find_table(grid: pd.DataFrame, header: bool | None) -> Table:
    """Cut the table out of a grid. Its rows count from 1."""
    grid = grid.apply(clean_text).set_axis(range(1, len(grid) + 1))
    filled = grid != ""
    grid, counts = grid[filled.any(axis=1)], filled.sum(axis=1)[filled.any(axis=1)]
    if grid.empty:
        raise InputError("It is empty.")
    usual = counts.iloc[:HEAD_ROWS].median()
    is_pandas = (grid.iloc[:, 0] == "") & (grid.iloc[:, -1] != "")  # Its index has no heading.
    is_title = (counts <= usual / 2) & ~is_pandas | grid.iloc[:, 0].str.startswith("# ")
    is_title &= ~looks_numeric(grid.iloc[:, 0].head(HEAD_ROWS)).reindex(grid.index, fill_value=True)
    start = int(is_title.to_numpy().argmin())
    grid = grid.iloc[start:]
    grid = grid.loc[:, (grid != "").any()]
    notes = [f"{start} title row(s) above the table were skipped."] if start else []

    has_header = _starts_with_header(grid.head(HEAD_ROWS)) if header is None else header
    names = [f"column {index + 1}" for index in range(grid.shape[1])]
    if has_header:
        headings = grid.iloc[0]
        names = [heading or name for heading, name in zip(headings, names, strict=True)]
        grid = grid[(grid != headings).any(axis=1)]  # Joined files repeat their header.
    else:
        notes.append("There is no header row. If the first row is one, give `header=True`.")
    if grid.empty:
        raise NoRowsError("It has no rows of data.")
    if _ends_with_totals(grid):
        notes.append(f"Row {grid.index[-1]} holds totals, and was skipped.")
        grid = grid.iloc[:-1]
    require_distinct(names)
    cells = grid.set_axis(names, axis=1)
    return Table(cells, has_header, notes=tuple(notes), places=tuple(grid.columns))


def _ends_with_totals(grid: pd.DataFrame) -> bool:
    named = grid.columns[grid.iloc[-1].str.fullmatch(_TOTAL)]
    has_sums = looks_numeric(grid.iloc[-1]).any()
    return has_sums and any(grid[n].str.fullmatch(_TOTAL).sum() == 1 < len(grid) for n in named)


def _starts_with_header(head: pd.DataFrame) -> bool:
    """A header is unlike the rows below: words above numbers, a scale, or a name of its own."""
    first, rest = head.iloc[0], head.iloc[1:]
    cells = pd.Series(rest.to_numpy().ravel(), dtype="string")  # One pass, however wide it is.
    n_numbers, n_filled = (
        marks.to_numpy(bool).reshape(rest.shape).sum(axis=0)
        for marks in (looks_numeric(cells), ~is_gap(cells))
    )
    numeric = pd.Series(n_numbers > n_filled / 2, rest.columns)
    is_new = ~(rest == first).any()
    if rest.empty or not numeric.any():
        return bool(is_new.all())
    words = ~looks_numeric(first) & ~is_gap(first)
    is_lone_word = words & is_new & (rest.nunique() < len(rest) / 4)
    return (
        (_is_scale(first) and not any(_is_scale(row) for _, row in rest.head(10).iterrows()))
        or bool((first.str.casefold().isin(LABEL_NAMES) & is_new).any())
        or bool((words & numeric & ~first.str.contains(r"^[A-Z]+\W*\d{3}")).any())
        or bool(first.iloc[0] == "" and numeric.iloc[0] and words.iloc[1:].all())
        or bool(len(rest) > 20 and is_lone_word.iloc[-1])
    )


def _is_scale(row: pd.Series) -> bool:
    """Whether a row's numbers step evenly, as wavelengths, years and pandas's own names do."""
    numbers = pd.to_numeric(row.str.replace(",", "."), errors="coerce").dropna().to_numpy(float)
    steps = np.diff(numbers)
    is_even = len(steps) > 1 and steps[0] != 0 and np.allclose(steps, steps[0])
    is_monotone = len(steps) >= 10 and ((steps > 0).all() or (steps < 0).all())
    return bool(is_monotone or (is_even and (len(steps) > 2 or steps[0] == 1)))
