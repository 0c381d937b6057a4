"""A table's cells, whatever format held them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from handful.core.errors import InputError, unknown

LABEL_NAMES = (
    "label",
    "labels",
    "target",
    "class",
    "category",
    "species",
    "diagnosis",
    "outcome",
    "y",
)


class NoRowsError(InputError):
    """A table has a header and nothing else."""


@dataclass(frozen=True)
class Table:
    """Cells, indexed by the row number that an editor or a spreadsheet shows.

    A column has the type that its format declares: numbers, dates, categories or, as objects,
    arrays or bytes. The rest is text, which may spell any of those. `usual_label` is the label by
    the format's convention, and `places` are the columns' own in a grid.
    """

    cells: pd.DataFrame
    has_header: bool = True
    separator: str | None = None
    notes: tuple[str, ...] = ()
    usual_label: str | None = None
    row_prefix: str = "row "
    is_test: pd.Series | None = None
    places: tuple[int, ...] = ()

    @property
    def row_ids(self) -> list[str]:
        """What the rows are called if no column holds ids."""
        return [f"{self.row_prefix}{row}" for row in self.cells.index]


def find_column(cells: pd.DataFrame, wanted: str, *, by_number: bool = True) -> str:
    """Find a column by its name in any case, or by its number from 1 (-1 is the last)."""
    wanted = str(wanted).strip()
    if wanted in cells:
        return wanted
    names = [name for name in cells if name.casefold() == wanted.casefold()]
    is_number = by_number and re.fullmatch(r"-?\d+", wanted)
    if not names and is_number and 0 < abs(int(wanted)) <= cells.shape[1]:
        names = [cells.columns[int(wanted) - (int(wanted) > 0)]]
    if not names:
        raise unknown("column", wanted, cells.columns)
    return names[0]


def require_distinct(names: Iterable[str]) -> None:
    """Refuse two columns of one name."""
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"Two columns are named {repeated[0]!r}. Rename one.")


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(repr, names))
