"""Finds the table in delimited text or a worksheet: past titles and empty rows, header or not."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from handful.core.errors import InputError
from handful.datasets.readers.cells import LABEL_NAMES, clean_text, is_gap, looks_numeric

_HEAD_ROWS = 200
_TOTAL = r"(?i)(grand )?(totals?|sum|average|mean):?"
# Commas and spaces come last, as they also occur inside cells that others separate.
_DELIMITERS = "\t;|, "


class NoRowsError(InputError):
    """A table has a header and nothing else."""


@dataclass(frozen=True)
class Table:
    """Cells, indexed by the row number that an editor or a spreadsheet shows.

    `categories` are the columns that the format declares to hold classes.
    """

    cells: pd.DataFrame
    has_header: bool = True
    decimal_comma: bool = False
    notes: tuple[str, ...] = ()
    usual_label: str | None = None
    row_prefix: str = "row "
    categories: tuple[str, ...] = ()

    @property
    def row_ids(self) -> list[str]:
        """What the rows are called if no column holds ids."""
        return [f"{self.row_prefix}{row}" for row in self.cells.index]


def delimited_table(path: Path, header: bool | None = None) -> Table:
    """Read UTF-8 text whose cells are separated by tabs, semicolons, bars, commas or spaces."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError('It is not UTF-8 text. Save it again as "CSV UTF-8".') from error
    head = [line for line in islice(io.StringIO(text[:5_000_000]), _HEAD_ROWS) if line.strip()]
    if not head:
        raise InputError("It is empty.")
    delimiter = max(_DELIMITERS, key=lambda candidate: _agreement(head, candidate))
    if _agreement(head, delimiter) == 0:
        delimiter = ","
    widths = np.array(list(_widths(text, delimiter)))
    cells = pd.read_csv(
        io.StringIO(text),
        sep=delimiter,
        header=None,
        names=range(widths.max()),
        dtype=str,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
    )
    table = find_table(cells, header, decimal_comma=delimiter == ";")
    _refuse_shifted_rows(table.cells, widths)
    return table


def _rows(lines: list[str] | io.StringIO, delimiter: str) -> "csv.Reader":  # type: ignore[name-defined]
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _widths(text: str, delimiter: str) -> Iterator[int]:
    """Yield each row's number of cells, refusing a cell that has swallowed whole rows."""
    rows, end = _rows(io.StringIO(text), delimiter), 0
    for row in rows:
        start, end = end + 1, rows.line_num
        inner = (line for cell in row if end > start for line in cell.splitlines()[1:])
        # Prose has a space after its commas.
        counts = (line.replace(f"{delimiter} ", "").count(delimiter) for line in inner)
        if delimiter != " " and len(row) > 2 and len(row) - 1 in counts:
            raise InputError(f"A stray quotation mark on line {start} joins the rows up to {end}.")
        yield len(row)


def _agreement(lines: list[str], delimiter: str) -> float:
    """Return the share of lines that split into the same several cells, if that is most."""
    widths = Counter(len(row) for row in _rows(lines, delimiter) if len(row) > 1)
    share = max(widths.values(), default=0) / len(lines)
    # Spaces can fit a title too, by chance.
    return min(share, 0.8 if delimiter == " " else 1) if share >= 0.5 else 0


def _refuse_shifted_rows(cells: pd.DataFrame, widths: np.ndarray) -> None:
    """A row with a cell too many or too few has its values under the wrong headings."""
    widths = widths[cells.index - 1]
    usual = np.bincount(widths).argmax()
    filled = (cells != "").sum(axis=1).to_numpy()
    shifted = ((widths > usual) & (filled > usual)) | ((widths < usual - 1) & (filled > 1))
    if shifted.any():
        row, width = cells.index[shifted][0], widths[shifted][0]
        raise InputError(f"Row {row} has {width} cells, where the other rows have {usual}.")


def find_table(grid: pd.DataFrame, header: bool | None, *, decimal_comma: bool = False) -> Table:
    """Cut the table out of a grid of text."""
    grid = grid.apply(clean_text).set_axis(range(1, len(grid) + 1))
    filled = grid != ""
    grid, counts = grid[filled.any(axis=1)], filled.sum(axis=1)[filled.any(axis=1)]
    if grid.empty:
        raise InputError("It is empty.")
    usual = counts.iloc[:_HEAD_ROWS].median()
    is_title = (counts <= usual / 2) | grid.iloc[:, 0].str.startswith("# ")
    is_title &= ~looks_numeric(grid.iloc[:, 0].head(_HEAD_ROWS)).reindex(
        grid.index, fill_value=True
    )
    start = int(is_title.to_numpy().argmin())
    grid = grid.iloc[start:]
    grid = grid.loc[:, (grid != "").any()]
    notes = [f"{start} title row(s) above the table were skipped."] if start else []

    has_header = _starts_with_header(grid.head(_HEAD_ROWS)) if header is None else header
    names = [f"column {index + 1}" for index in range(grid.shape[1])]
    if has_header:
        headings = grid.iloc[0]
        names = [heading or name for heading, name in zip(headings, names, strict=True)]
        grid = grid[(grid != headings).any(axis=1)]  # Joined files repeat their header.
    else:
        notes.append("There is no header row.")
    if grid.empty:
        raise NoRowsError("It has no rows of data.")
    if _ends_with_totals(grid):
        notes.append(f"Row {grid.index[-1]} holds totals, and was skipped.")
        grid = grid.iloc[:-1]
    require_distinct(names)
    return Table(grid.set_axis(names, axis=1), has_header, decimal_comma, tuple(notes))


def require_distinct(names: Iterable[str]) -> None:
    """Refuse two columns of one name."""
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"Two columns are named {repeated[0]!r}. Rename one.")


def _ends_with_totals(grid: pd.DataFrame) -> bool:
    named = grid.columns[grid.iloc[-1].str.fullmatch(_TOTAL)]
    return any(grid[name].str.fullmatch(_TOTAL).sum() == 1 < len(grid) for name in named)


def _starts_with_header(head: pd.DataFrame) -> bool:
    first, rest = head.iloc[0], head.iloc[1:]
    numeric = rest.apply(lambda cells: looks_numeric(cells[~is_gap(cells)]).mean() > 0.5)
    if rest.empty or not numeric.any():
        return not (rest == first).any(axis=None)
    numbers = first[looks_numeric(first)].tolist()
    is_numbered = len(numbers) > 2 and any(
        numbers == [str(start + index) for index in range(len(numbers))] for start in (0, 1)
    )
    words = ~looks_numeric(first) & ~is_gap(first)
    is_lone_word = words & ~(rest == first).any() & (rest.nunique() < len(rest) / 4)
    is_label_name = first.str.casefold().isin(LABEL_NAMES) & ~(rest == first).any()
    return (
        is_numbered
        or bool(is_label_name.any())
        or bool((words & numeric).any())
        or bool(len(rest) > 20 and is_lone_word.iloc[-1])
    )
