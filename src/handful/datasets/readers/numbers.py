"""Numbers as people type them: with either decimal mark, groups of digits, currencies and units."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from handful.core.types import Floats
from handful.datasets.readers.cells import bad_cell, is_gap, some

_SYMBOL = "[$£¥\u20a0-\u20bf]"
_CURRENCY = rf"[A-Z]{{0,2}}{_SYMBOL}|%|USD|EUR|GBP|CHF|INR|JPY|CNY|CAD|AUD|Rs\.?"
_BLANK = "[ \u00a0\u202f]"
_GROUPING = "[,' \u2019\u00a0\u202f]"
_WHOLE = rf"(\d+|[1-9]\d{{0,2}}({_GROUPING}\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}})"
_WITH_POINT = rf"(?i)[+-]?(({_WHOLE}(\.\d*)?|\.\d+)(e[+-]?\d+)?|inf|infinity)"
_PLAIN_WHOLE = r"-?(0|[1-9][0-9]*)"
_PLAIN = rf"{_PLAIN_WHOLE}(\.[0-9]+)?([eE][+-]?[0-9]+)?"
_UNIT = r"\+|(?:[^\W\d_]|°)(?:[^\W\d_]|[ /.²³]){0,11}[23]?"
_UNKNOWN = ("unknown", "missing", "..", "#div/0!", "#value!", "#ref!", "#num!")
_MULTIPLES = {"": 1, "k": 1e3, "M": 1e6, "m": 1e6, "B": 1e9, "bn": 1e9, "+": 1}
_UNITS: tuple[dict[str, float], ...] = (
    {"mg": 1e-3, "g": 1, "kg": 1e3, "t": 1e6, "oz": 28.349523, "lb": 453.59237},
    {"mm": 1e-3, "cm": 0.01, "m": 1, "km": 1e3, "in": 0.0254, "ft": 0.3048, "mi": 1609.344},
    {"ms": 1e-3, "s": 1, "sec": 1, "min": 60, "h": 3600, "hr": 3600, "hour": 3600}
    | {"day": 86_400, "week": 604_800, "month": 2_629_746, "year": 31_556_952},
    {"ml": 1e-3, "cl": 0.01, "l": 1},
    {"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12, "kib": 2**10, "mib": 2**20, "gib": 2**30},
    _MULTIPLES,
)


class Numbers(NamedTuple):
    """`values` has NaN for gaps and for the `odd` cells, which hold something else."""

    values: Floats
    odd: pd.Series
    unit: str = ""
    decimal_comma: bool | None = None


def looks_numeric(cells: pd.Series) -> pd.Series:
    """Mark the cells that are numbers, with either decimal mark and without a unit."""
    bare = _bare(cells)
    return _fits(bare) | _fits(_swapped(bare))


def decimal_mark(cells: pd.DataFrame) -> bool | None:
    """Say whether a table has decimal commas, if its columns that read one way only agree."""
    marks = set[bool]()
    for _, column in cells.select_dtypes("string").items():
        if len(marks) > 1 or not some(column).str.contains("[.,]").any():
            continue
        bare = _bare(some(column).drop_duplicates())
        bare = bare[~is_gap(bare)]
        fits = bool(_fits(bare).all()), bool(_fits(_swapped(bare)).all())
        marks |= {fits[1]} if fits[0] != fits[1] else set()
    return marks.pop() if len(marks) == 1 else None


def with_plain_numbers(cells: pd.Series, decimal_comma: bool | None) -> pd.Series:
    """Convert a column that a program wrote, as most are, at a fraction of the usual cost."""
    pattern = _PLAIN if decimal_comma is False else _PLAIN_WHOLE
    if isinstance(cells.dtype, pd.StringDtype) and cells.str.fullmatch(f"({pattern})?").all():
        return cells.replace("", None).astype("float64[pyarrow]").astype("float64")
    return cells


def as_numbers(cells: pd.Series, *, decimal_comma: bool | None) -> Floats | None:
    """Return a column's numbers, with NaN for gaps; or None if it is mostly text."""
    numbers = read_numbers(cells, decimal_comma)
    if numbers is not None and len(numbers.odd):
        raise bad_cell(numbers.odd, "is not a number. Correct it, or leave it empty")
    return None if numbers is None else numbers.values


def read_numbers(
    cells: pd.Series, decimal_comma: bool | None, unit: str | None = None
) -> Numbers | None:
    """Read a column that is mostly numbers, in `unit` or else in its commonest one.

    `decimal_comma` settles a column that reads either way, such as one of only "1,250".
    """
    if pd.api.types.is_numeric_dtype(cells):
        numbers: Numbers | None = Numbers(cells.to_numpy(np.float64, na_value=np.nan), cells[:0])
    else:
        numbers = _parse(cells.astype("string").fillna(""), decimal_comma, unit)
    if numbers is not None and np.isinf(numbers.values).any():
        raise bad_cell(
            cells[np.isinf(numbers.values)], "is infinite. Correct it, or leave it empty"
        )
    return numbers


def _parse(cells: pd.Series, decimal_comma: bool | None, unit: str | None) -> Numbers | None:
    places = np.flatnonzero(~is_gap(cells) & ~cells.str.lower().isin(_UNKNOWN))
    filled, values = cells.iloc[places], np.full(len(cells), np.nan)
    if filled.empty or not looks_numeric(_without_units(some(filled))[0]).mean() > 0.5:
        return None
    if (symbols := filled.str.replace(f"[^{_SYMBOL[1:]}", "", regex=True)).replace(
        "", None
    ).nunique() > 1:
        others = filled[~symbols.isin(["", symbols[symbols != ""].iloc[0]])]
        raise bad_cell(others, "is in another currency than the rows above. Convert them to one")
    digits, units = _without_units(filled)
    unit, factors = _conversion(units[looks_numeric(digits)] if unit is None else unit, units)
    is_number = (looks_numeric(digits) & factors.notna()).to_numpy()
    if is_number.mean() <= 0.5:
        return None
    numbers, decimal_comma = _by_mark(filled[is_number], digits[is_number], decimal_comma)
    values[places[is_number]] = numbers * factors[is_number].to_numpy(float)
    return Numbers(values, filled[~is_number], unit, decimal_comma)


def _without_units(cells: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Split cells into their digits, and the unit that follows those."""
    digits, units = _bare(cells), pd.Series("", cells.index, dtype="string")
    if (has_unit := ~looks_numeric(digits).to_numpy(bool)).any():
        parts = digits[has_unit].str.extract(rf"^([^A-Za-z]*\d){_BLANK}*({_UNIT})$")
        digits[has_unit] = parts[0].fillna(digits[has_unit])
        singular = parts[1].fillna("").str.lower().str.replace(r"^(...*?)s?\.?$", r"\1", regex=True)
        units[has_unit] = singular.mask(parts[1].isin(["M", "B"]), parts[1])
    return digits, units


def _conversion(main: pd.Series | str, units: pd.Series) -> tuple[str, pd.Series]:
    """Return the column's unit, and each cell's factor to it; NaN for one that has none."""
    main = main if isinstance(main, str) else next(iter(main.mode()), "")
    main = "" if main in _MULTIPLES and main != "m" else main  # "m" is more often metres.
    tables = [{name: size / f[main] for name, size in f.items()} for f in _UNITS if main in f]
    # A number without a unit is in the unit of those around it.
    options = [units.map({"": 1.0} | table).astype(float) for table in ({main: 1.0}, *tables)]
    return main, max(options, key=lambda factors: factors.count())


def _by_mark(
    cells: pd.Series, digits: pd.Series, decimal_comma: bool | None
) -> tuple[Floats, bool | None]:
    readings = {False: digits, True: _swapped(digits)}
    fits = {mark: _fits(reading) for mark, reading in readings.items()}
    marks = [mark for mark, fit in fits.items() if fit.all()]
    if not marks:
        odd = cells[~max(fits.values(), key=lambda fit: fit.sum())]
        raise bad_cell(odd, "uses points and commas unlike the rest of the column")
    has_mark = digits.str.contains("[.,]")
    if len(marks) == 1:
        decimal_comma = marks[0]
    elif decimal_comma is None and has_mark.all():  # The other reading only changes the scale.
        decimal_comma = bool(digits.str.contains(",").any())
    elif decimal_comma is None and has_mark.any():
        raise bad_cell(
            cells[has_mark],
            'may hold decimals or thousands. Name the decimal mark, with `decimal="point"` or '
            '`decimal="comma"`',
        )
    plain = readings[bool(decimal_comma)].str.replace(_GROUPING, "", regex=True)
    return plain.astype("float64").to_numpy(), decimal_comma


def _bare(cells: pd.Series) -> pd.Series:
    sign = rf"{_BLANK}*({_CURRENCY}){_BLANK}*"
    bare = cells.astype("string").str.replace(sign, "", regex=True).str.replace("\u2212", "-")
    bare = bare.mask((bare == "-") & (cells != "-"), "0")  # As accountants write it: $ -
    return bare.str.replace(r"^\((.*)\)$", r"-\1", regex=True)


def _fits(bare: pd.Series) -> pd.Series:
    return bare.str.fullmatch(_WITH_POINT).astype(bool)


def _swapped(bare: pd.Series) -> pd.Series:
    return bare.str.replace(",", "\0").str.replace(".", ",").str.replace("\0", ".")
