"""Numbers and gaps as people type them."""

import numpy as np
import pandas as pd

from handful.core.errors import InputError
from handful.core.types import Floats

LABEL_NAMES = (
    "label",
    "labels",
    "class",
    "target",
    "category",
    "species",
    "diagnosis",
    "outcome",
    "y",
)
_GAPS = ("", "?", "-", "na", "n/a", "#n/a", "nan", "null", "none")
_DECORATION = "[$€£¥%' \u2019\u00a0\u202f]"
_NUMERIC = r"(?i)[+-]?([\d.,]*\d[.,]?(e[+-]?\d+)?|inf|infinity)"
_WITH_POINT = r"(?i)[+-]?((\d+|[1-9]\d{0,2}(,\d{3})+)?(\.\d*)?(e[+-]?\d+)?|inf|infinity)"


def clean_text(cells: pd.Series) -> pd.Series:
    """Return cells as text without surrounding blanks, and gaps as empty text."""
    return cells.astype("string").fillna("").str.strip(" \t\r\n\u00a0\u200b\ufeff")


def is_gap(cells: pd.Series) -> pd.Series:
    return cells.str.lower().isin(_GAPS)


def looks_numeric(cells: pd.Series) -> pd.Series:
    return _bare(cells).str.fullmatch(_NUMERIC).astype(bool)


def _bare(cells: pd.Series) -> pd.Series:
    bare = cells.astype("string").str.replace(_DECORATION, "", regex=True)
    return bare.str.replace("\u2212", "-").str.replace(r"^\((.*)\)$", r"-\1", regex=True)


def as_numbers(cells: pd.Series, *, decimal_comma: bool) -> Floats | None:
    """Return a column's numbers, with NaN for gaps; or None if it is mostly text.

    `decimal_comma` settles a column that reads either way, such as one of only "1,250".
    """
    if pd.api.types.is_numeric_dtype(cells):
        numbers = cells.to_numpy(dtype=np.float64, na_value=np.nan)
    else:
        gaps = is_gap(cells).to_numpy()
        filled = cells[~gaps]
        numeric = looks_numeric(filled)
        if filled.empty or numeric.mean() <= 0.5:
            return None
        if not numeric.all():
            raise _bad_cell(filled[~numeric], "is not a number. Correct it, or leave it empty")
        numbers = np.full(len(cells), np.nan)
        numbers[~gaps] = _parse(filled, decimal_comma)
    if np.isinf(numbers).any():
        raise _bad_cell(cells[np.isinf(numbers)], "is infinite. Correct it, or leave it empty")
    return numbers


def _parse(cells: pd.Series, decimal_comma: bool) -> Floats:
    readings = [_bare(cells)]
    if readings[0].str.contains(",").any():
        swapped = readings[0].str.translate(str.maketrans(",.", ".,"))
        readings.insert(0 if decimal_comma else 1, swapped)
    fits = [reading.str.fullmatch(_WITH_POINT).astype(bool) for reading in readings]
    for reading, fit in zip(readings, fits, strict=True):
        if fit.all():
            return reading.str.replace(",", "").astype("float64").to_numpy()
    odd = cells[~max(fits, key=lambda fit: fit.sum())]
    raise _bad_cell(odd, "uses points and commas unlike the rest of the column")


def _bad_cell(cells: pd.Series, problem: str) -> InputError:
    return InputError(f"Row {cells.index[0]}, {cells.name!r}: {str(cells.iloc[0])!r} {problem}.")
