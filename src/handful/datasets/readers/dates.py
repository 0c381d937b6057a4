"""Dates and times as people type them."""

import re
import warnings
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from handful.core.types import Floats
from handful.datasets.readers.cells import bad_cell, is_gap, some

_EPOCH = pd.Timestamp(0, tz="UTC").as_unit("s")
_SHORT_YEAR = re.compile(r"^(\d\d?[-/.](?:\d\d?|[A-Za-z]{3})[-/.])(\d\d)\b")
_CLOCKS = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p")
_YEAR_FIRST = r"\d{4}-\d\d-\d\d.*"
_EXAMPLES = 8


class Dates(NamedTuple):
    """`days` since 1970, with NaN for gaps and for the `odd` cells, which hold something else."""

    days: Floats
    odd: pd.Series
    day_first: bool | None = None


def read_dates(cells: pd.Series, day_first: bool | None) -> Dates | None:
    """Read a column that is mostly dates. `day_first` settles one that reads either way."""
    if pd.api.types.is_datetime64_any_dtype(cells):
        return Dates(_days(pd.to_datetime(cells, utc=True)), cells[:0], day_first)
    cells = cells.astype("string").fillna("")
    filled = cells[~is_gap(cells)]
    examples = some(filled).drop_duplicates()
    examples = examples.iloc[:: 1 + len(examples) // _EXAMPLES]
    formats = {first: _formats(examples, first) for first in (False, True)}
    if (
        np.isnan(_parse(some(filled), [*formats[False], *formats[True]])).sum()
        >= len(some(filled)) / 2
    ):
        return None
    readings = {first: _parse(cells, own) for first, own in formats.items()}
    missing = {first: np.isnan(days).sum() for first, days in readings.items()}
    if missing[False] != missing[True]:
        day_first = bool(missing[True] < missing[False])
    elif day_first is None and (differ := np.abs(readings[False] - readings[True]) > 0).any():
        if not filled.str.match(r"\d+\.").all():  # Nobody puts the month first with dots.
            raise bad_cell(
                cells[differ],
                "may have the day or the month first. Give `day_first=True` or `day_first=False`",
            )
        day_first = True
    days = readings[bool(day_first)]
    return Dates(days, cells[np.isnan(days) & ~is_gap(cells).to_numpy()], day_first)


def _formats(examples: pd.Series, day_first: bool) -> list[str]:
    """Return the examples' formats, with the day and the month in the order asked for."""
    found = ["ISO8601", *_CLOCKS]
    for example in examples:
        full = _SHORT_YEAR.sub(r"\g<1>20\2", example[:60])
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # It warns if the cell has the other order.
            format = guess_datetime_format(full) or ""
        if "%Y" in format and re.search(r"(?i)%[mb]", format) and not format.startswith("%Y%m"):
            order = r"%d\1%m" if day_first else r"%m\1%d"
            format = re.sub(r"^%[dm](\W)%[dm]", order, format)
            found.append(format if full == example else format.replace("%Y", "%y"))
    return list(dict.fromkeys(found))


def _parse(cells: pd.Series, formats: list[str]) -> Floats:
    codes, distinct = pd.factorize(cells)
    distinct, days = pd.Series(distinct), np.full(len(distinct), np.nan)
    for format in formats:
        left = np.isnan(days)
        if format == "ISO8601":  # By itself, it would take any four digits for a year.
            left &= distinct.str.fullmatch(_YEAR_FIRST).to_numpy(bool)
        days[left] = _days(pd.to_datetime(distinct[left], format=format, errors="coerce", utc=True))
    return days[codes]


def _days(times: pd.Series) -> Floats:
    return ((times - _EPOCH).dt.total_seconds() / 86_400).to_numpy(float, na_value=np.nan)
