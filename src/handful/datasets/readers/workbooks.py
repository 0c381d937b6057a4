"""Reads a worksheet as its author sees it."""

import zipfile
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import pandas as pd

from handful.core.errors import InputError
from handful.datasets.readers.grids import find_table
from handful.datasets.readers.limits import BYTES_PER_TEXT_BYTE, require_room
from handful.datasets.readers.table import Table


def xlsx_table(path: Path, header: bool | None) -> Table:
    """Read the visible sheet with the most cells."""
    import openpyxl  # Slow to import, and every table would wait for it.

    with zipfile.ZipFile(path) as archive:
        require_room(BYTES_PER_TEXT_BYTE * sum(m.file_size for m in archive.infolist()), "it")
    with path.open("rb") as file:  # By name, it would refuse any other ending.
        book = openpyxl.load_workbook(file, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheet = max(visible, key=_size)
        if formulas := [c.coordinate for row in sheet for c in row if c.data_type == "f"]:
            sheet = openpyxl.load_workbook(file, keep_links=False, data_only=True)[sheet.title]
            if all(sheet[place].value is None for place in formulas):
                raise InputError(
                    f"Its formulas, such as that in {formulas[0]}, have no stored results. Open it "
                    "in Excel or LibreOffice, and save it again."
                )
    grid = pd.DataFrame(sheet.values, dtype=object)
    for merged in sheet.merged_cells.ranges:  # Down only: a title is merged across.
        top, left = merged.min_row - 1, merged.min_col - 1
        grid.iloc[top : merged.max_row, left] = grid.iloc[top, left]
    table = find_table(grid, header)
    stored = grid.iloc[table.cells.index - 1, list(table.places)].set_axis(table.cells.index)
    cells = {
        name: _declared(stored[place], table.cells[name])
        for name, place in zip(table.cells, table.places, strict=True)
    }
    notes = [f"The largest visible sheet, {sheet.title!r}, was read."] * (len(book.worksheets) > 1)
    return replace(table, cells=pd.DataFrame(cells), notes=(*notes, *table.notes))


def _size(sheet: Any) -> int:
    # Formatting can reach to the last row of a sheet, far past its values.
    require_room(200 * sheet.max_row * sheet.max_column, f"the sheet {sheet.title!r}")
    return sum(value is not None for row in sheet.values for value in row)


def _declared(stored: pd.Series, text: pd.Series) -> pd.Series:
    """Keep the type that all of a column's cells have."""
    kinds = set(stored.dropna().map(type))
    if kinds and kinds <= {int, float}:
        return pd.to_numeric(stored)
    if kinds and all(issubclass(kind, date) for kind in kinds):
        return pd.to_datetime(stored)
    if kinds == {timedelta}:
        return pd.to_timedelta(stored).dt.total_seconds()
    return text
