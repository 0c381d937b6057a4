"""Reads UTF-8 text whose cells are separated by tabs, semicolons, bars, commas or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from handful.core.errors import InputError
from handful.core.types import Array
from handful.datasets.readers.cells import clean_text
from handful.datasets.readers.grids import HEAD_ROWS, find_table
from handful.datasets.readers.limits import BYTES_PER_TEXT_BYTE, require_room
from handful.datasets.readers.table import Table

# Commas and spaces come last, as they also occur inside cells that others separate.
_DELIMITERS = "\t;|, "
_SPACE_FIT = 0.8  # Spaces can fit a title too, by chance.
_PHRASE = re.compile(r"(^|[\s,])[^\W\d_]{2,} [^\W\d_]|[^\x00-\u0dff]{2}")

csv.field_size_limit(2**31 - 1)  # A cell may hold a whole document.


def read_text(path: Path) -> str:
    require_room(BYTES_PER_TEXT_BYTE * path.stat().st_size, "it")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        kind = '"CSV UTF-8"' if path.suffix.lower() == ".csv" else "UTF-8"
        raise InputError(f"It is not UTF-8 text. Save it again as {kind}.") from error


def csv_table(path: Path, header: bool | None) -> Table:
    text = re.sub(r"^sep=.(?=\n)", "", read_text(path))  # A hint for Excel.
    head = [line for line in islice(io.StringIO(text[:5_000_000]), HEAD_ROWS) if line.strip()]
    if not head:
        raise InputError("It is empty.")
    fits = {delimiter: _agreement(head, delimiter) for delimiter in _DELIMITERS}
    if _is_prose(head, is_plain=path.suffix.lower() not in (".csv", ".tsv")):
        return _lines(text, header, is_csv=path.suffix.lower() == ".csv")
    fits[" "] = min(fits[" "], _SPACE_FIT)
    delimiter = max(fits, key=fits.__getitem__) if max(fits.values()) >= 0.5 else ","
    quoting = _quoting(text, delimiter)
    widths = np.array(list(_widths(text, delimiter, quoting)))
    grid = pd.read_csv(
        io.StringIO(text),
        sep=delimiter,
        header=None,
        names=range(widths.max()),
        dtype=str,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        **quoting,
    )
    table = find_table(grid if header is False else _with_row_names(grid, widths), header)
    _refuse_shifted_rows(table, widths)
    return replace(table, separator=delimiter)


def _rows(lines: Iterable[str], delimiter: str, **dialect: Any) -> "csv.Reader":  # type: ignore[name-defined]
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **dialect)


def _agreement(lines: list[str], delimiter: str) -> float:
    """Return the share of the rows that split into the same several cells."""
    widths = [len(row) for row in _rows(lines, delimiter)]
    return max(Counter(width for width in widths if width > 1).values(), default=0) / len(widths)


def _is_prose(lines: list[str], *, is_plain: bool) -> bool:
    """Whether each line is one text, whose commas and spaces separate nothing."""
    has_cells = not is_plain and any(len(next(_rows(lines, d))) > 1 for d in _DELIMITERS[:-1])
    has_phrases = np.mean([bool(_PHRASE.search(line)) for line in lines]) > 0.5
    bare = [line.replace(", ", " ") for line in lines]  # Prose has a space after its commas.
    is_regular = max(_agreement(bare, delimiter) for delimiter in _DELIMITERS[:-1]) >= _SPACE_FIT
    has_numbers = (
        np.mean([bool(re.search(r"\s-?[\d.]+\s+-?[\d.]+\s", line)) for line in lines]) > 0.5
    )
    return bool(has_phrases and not (has_cells or is_regular or has_numbers))


def _lines(text: str, header: bool | None, *, is_csv: bool) -> Table:
    lines = [",".join(row) for row in csv.reader(io.StringIO(text))] if is_csv else text.split("\n")
    cells = clean_text(pd.Series(lines, range(1, len(lines) + 1)))
    cells = cells[cells != ""]
    has_header = is_csv and len(cells.iloc[0].split()) < 3 if header is None else header
    name = cells.iloc[0] if has_header else "text"
    return Table(cells.iloc[int(has_header) :].to_frame(name), notes=("Each line is one text.",))


def _quoting(text: str, delimiter: str) -> dict[str, Any]:
    """Quotation marks are doubled; or escaped, as by Spark; or, between tabs, often just text."""
    has_bare_tabs = (
        delimiter == "\t" and len({line.count("\t") for line in text.split("\n") if line}) == 1
    )
    if '\\"' not in text and not (has_bare_tabs and '"' in text):
        return {}
    try:
        rows = _rows(io.StringIO(text), delimiter, strict=True)
        has_joined = sum(1 for _ in rows) != rows.line_num
    except csv.Error:
        return {"quoting": csv.QUOTE_NONE} if has_bare_tabs else {"escapechar": "\\"}
    return {"quoting": csv.QUOTE_NONE} if has_bare_tabs and has_joined else {}


def _widths(text: str, delimiter: str, quoting: dict[str, Any]) -> Iterator[int]:
    """Yield each row's number of cells, refusing a cell that has swallowed whole rows."""
    rows, end = _rows(io.StringIO(text), delimiter, **quoting), 0
    for row in rows:
        start, end = end + 1, rows.line_num
        for cell in row if end > start and len(row) > 2 and delimiter != " " else ():
            lines = cell.replace(f"{delimiter} ", "").split("\n")
            counts = [line.count(delimiter) for line in lines]
            # It holds the end of one row, any whole ones, and the start of another.
            if len(counts) > 1 and {counts[0] + counts[-1], *counts[1:-1]} == {len(row) - 1}:
                raise InputError(
                    f"A stray quotation mark on line {start} joins the rows up to {end}."
                )
        yield len(row)


def _with_row_names(grid: pd.DataFrame, widths: Array) -> pd.DataFrame:
    """R's write.table gives its first column, of row names, no heading."""
    top, *rest = np.flatnonzero(widths)
    if not rest or (widths[rest] != widths[top] + 1).any() or (grid.iloc[rest, -1] == "").all():
        return grid
    if grid.iloc[rest, 0].is_unique:
        grid.iloc[top] = ["row", *grid.iloc[top, :-1]]
    return grid


def _refuse_shifted_rows(table: Table, widths: Array) -> None:
    """A row with a cell too many or too few has its values under the wrong headings."""
    cells = table.cells
    widths = widths[cells.index - 1]
    usual = np.bincount(widths).argmax()
    filled = (cells != "").to_numpy(bool)
    last = np.where(filled, np.array(table.places) + 1, 0).max(axis=1)
    shifted = (last > usual) | (
        (widths < min(usual, table.places[-1] + 1)) & (filled.sum(axis=1) > 1)
    )
    if shifted.any():
        row, width = cells.index[shifted][0], widths[shifted][0]
        raise InputError(f"Row {row} has {width} cells, where the other rows have {usual}.")
