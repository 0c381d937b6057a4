"""Dates, times and durations as people type them."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from handful.core.types import Floats
from handful.datasets.readers.cells import bad_cell, is_gap, some
from handful.datasets.readers.numbers import Numbers

_EPOCH = pd.Timestamp(0).as_unit("s")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_SHORT_FIRST = r"^(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)\b"
# pandas would find a date in "May", "12" or "1st" too.
_DATE = (
    rf"(?i)([a-z]{{3,9}},? )?(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d|\d{{4}}-\d\d$|"
    rf"\d\d?[a-z.]*[-/ ]{_MONTH}[-/, ]+\d\d|{_MONTH} .*\d{{4}})[-+:/.,\d apmtz]*"
)
_ZONE = r"(z|utc|gmt|[a-z]{1,3}[sdet]t)?([+-]\d[\d:]*)?( \(.*\))?"
# Forms that pandas does not know, respelt. Zones go, since a day's rhythm follows the local clock.
_RESPELLINGS = (
    (r"^(\d{4})[:年](\d\d?)[:月](\d\d?)日?", r"\1-\2-\3"),
    (r"(/\d{4}):", r"\1 "),
    (r"(:\d\d)[.,]\d+", r"\1"),
    (
        rf"(?i)(\d:\d\d( ?[ap]m)?) ?{_ZONE}( \d{{4}})?$",
        r"\1\6",
    ),
    (r"(?i)^(\d\d?:[\d:]+ ?[ap]m)$", r"1970-01-01 \1"),
)
_DURATION = r"^(?:(\d+) days?,? )?(?:(\d+):)?(\d+):([0-5]\d(?:\.\d+)?)$"
_SECONDS = (86_400, 3600, 60, 1)


class Dates(NamedTuple):
    """`days` since 1970, with NaN for gaps and for the `odd` cells, which hold something else."""

    days: Floats
    odd: pd.Series
    day_first: bool | None = None


def read_dates(cells: pd.Series, day_first: bool | None) -> Dates | None:
    """Read a column that is mostly dates. `day_first` settles one that reads either way."""
    if pd.api.types.is_datetime64_any_dtype(cells):
        return Dates(_days(cells), cells[:0], day_first)
    if pd.api.types.is_numeric_dtype(cells):
        return None
    cells = cells.astype("string").fillna("")
    examples = some(cells[~is_gap(cells)])
    if _respelt(examples).str.fullmatch(_DATE).sum() <= len(examples) / 2:
        return None
    codes, distinct = pd.factorize(cells)
    distinct = _respelt(pd.Series(distinct))
    parts = distinct.str.extract(_SHORT_FIRST).dropna()
    first, second = parts[0].astype(int), parts[2].astype(int)
    if (first > 12).any() or (second > 12).any():
        day_first = bool((first > 12).sum() > (second > 12).sum())
    elif day_first is None and (first != second).any():
        if (parts[1] != ".").any():  # Nobody puts the month first with dots.
            raise bad_cell(
                cells[np.isin(codes, parts.index[first != second])],
                "may have the day or the month first. Give `day_first=True` or `day_first=False`",
            )
        day_first = True
    order = r"\4-\3-\1" if day_first else r"\4-\1-\3"
    readings = [_parse(distinct.str.replace(_SHORT_FIRST, order, regex=True))]
    if len(parts) and (parts[3].str.len() == 2).all():  # The year may come first.
        readings.append(_parse(distinct))
    if not (readings := [days for days in readings if np.isfinite(days).mean() > 1 / 3]):
        return None
    # Days that are taken for years scatter over decades.
    days = min(readings, key=lambda days: (np.isnan(days).sum(), np.nanstd(days)))
    days = days[codes]
    return Dates(days, cells[np.isnan(days) & ~is_gap(cells).to_numpy()], day_first)


def read_durations(cells: pd.Series) -> Numbers | None:
    """Read a column that is mostly like 1:02:03, in its last part's unit."""
    if not isinstance(cells.dtype, pd.StringDtype):
        return None
    filled = ~is_gap(cells)
    if not some(cells[filled]).str.fullmatch(_DURATION).sum() > len(some(cells[filled])) / 2:
        return None
    parts = cells.str.extract(_DURATION).astype(float)
    seconds = np.where(parts[3].isna(), np.nan, parts.fillna(0).to_numpy() @ _SECONDS)
    return Numbers(seconds, cells[filled & np.isnan(seconds)], "s")


def _respelt(cells: pd.Series) -> pd.Series:
    cells = cells.str[:80]
    for pattern, replacement in _RESPELLINGS:
        cells = cells.str.replace(pattern, replacement, regex=True)
    return cells


def _parse(cells: pd.Series) -> Floats:
    """A date of numbers alone has its year first here."""
    dated = cells.where(cells.str.fullmatch(_DATE))
    dated = dated.str.replace(
        re.compile(r"^(\d\d)(?=[-/.]\d\d?[-/.]\d\d?\b)"), _full_year, regex=True
    )
    return _days(pd.to_datetime(dated, format="mixed", errors="coerce", utc=True))


def _full_year(found: re.Match[str]) -> str:
    return ("19" if found[1] >= "69" else "20") + found[1]  # As POSIX has it.


def _days(times: pd.Series) -> Floats:
    seconds = (times.dt.tz_localize(None) - _EPOCH).dt.total_seconds()
    return seconds.to_numpy(float, na_value=np.nan) / _SECONDS[0]
