"""Text and gaps as people type them."""

import pandas as pd

from handful.core.errors import InputError
from handful.core.types import Array
from handful.datasets.dataset import label_text

_GAPS = ("", "?", "-", "--", ".", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n")
SAMPLE = 1000


def clean_text(cells: pd.Series) -> pd.Series:
    """Return cells as text without surrounding blanks, and gaps as empty text."""
    return cells.astype("string").fillna("").str.strip(" \t\r\n\u00a0\u200b\ufeff")


def is_gap(cells: pd.Series) -> pd.Series:
    return cells.str.lower().isin(_GAPS)


def some(cells: pd.Series) -> pd.Series:
    """Return enough cells, evenly spaced, to tell what a column holds."""
    return cells.iloc[:: 1 + len(cells) // SAMPLE]


def spelt(cells: pd.Series) -> Array:
    """Return any cells as Python strings. Equal ones share their memory."""
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    if pd.api.types.is_float_dtype(cells):
        return label_text(distinct.to_numpy(dtype=float, na_value=float("nan"))).astype(object)[
            codes
        ]
    return clean_text(pd.Series(distinct)).str.normalize("NFC").to_numpy(dtype=object)[codes]


def levels_in(cells: pd.Series) -> Array:
    """Only an empty cell and "?" are gaps: "none", "NA" and "-1" are categories."""
    codes, distinct = pd.factorize(spelt(cells))
    # A gap makes many programs write the whole column as 1.0, 2.0, ...
    text = pd.Series(distinct, dtype="string").str.replace(r"^(-?\d+)\.0$", r"\1", regex=True)
    return text.mask(text == "?", "").to_numpy(dtype=object)[codes]


def labels_in(cells: pd.Series) -> Array:
    return levels_in(cells).astype(str)


def bad_cell(cells: pd.Series, problem: str) -> InputError:
    """Name the first of some cells."""
    return InputError(f"Row {cells.index[0]}, {cells.name!r}: {str(cells.iloc[0])!r} {problem}.")
