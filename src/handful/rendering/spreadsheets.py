"""CSV files in which text stays text, even when a spreadsheet opens them."""

from pathlib import Path

import pandas as pd

from handful.core.files import atomic_write

# Text that a spreadsheet would run as a formula, or that already looks escaped. Numbers are safe.
_FORMULA = r"'*[=+\-@\t\r]"
_NUMBER = r"[+-]?[$€£¥]?[\d.,]*\d\.?([eE][+-]?\d+|%)?"


def write_csv(
    frame: pd.DataFrame, path: Path, encoding: str = "utf-8", separator: str = ","
) -> None:
    """Write by rename, with an apostrophe before any text that looks like a formula."""
    frame = frame.copy()
    for name in frame.select_dtypes(exclude=["number", "bool"]):
        frame[name] = escaped(frame[name])
    with atomic_write(path) as draft:
        header = escaped(pd.Series(frame.columns)).tolist()
        frame.to_csv(draft, sep=separator, header=header, index=False, encoding=encoding)


def escaped(cells: pd.Series) -> pd.Series:
    """Put an apostrophe before any text that looks like a formula."""
    text = cells.astype("string")
    risky = text.str.match(_FORMULA, na=False) & ~text.str.fullmatch(_NUMBER, na=False)
    return text.mask(risky, "'" + text)


def unescaped(text: pd.Series) -> pd.Series:
    """Undo the apostrophes of `escaped`."""
    return text.mask(text.str.match(f"'{_FORMULA}", na=False), text.str[1:])
