"""Tables of formatted cells, and their Markdown."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

_MARKDOWN_SPECIAL = re.compile(r"([\\`*_\[\]<>|$&~#])")
MISSING = "–"
BELOW, ABOVE = "↓", "↑"


def formatted(value: float, digits: int = 1) -> str:
    return MISSING if pd.isna(value) else f"{value:.{digits}f}"


def significant(value: float, figures: int = 3) -> str:
    """Keep so many significant figures, without an exponent."""
    if pd.isna(value):
        return MISSING
    return np.format_float_positional(value, figures, fractional=False, trim="-")


def flat(cells: pd.DataFrame) -> list[list[str]]:
    """Return the heading row and the other rows, as text."""
    names = [
        {"title": "Method", "benchmark_title": "Dataset"}.get(n, n or "") for n in cells.index.names
    ]
    keys = (key if isinstance(key, tuple) else (key,) for key in cells.index)
    body = [[*key, *row] for key, row in zip(keys, cells.to_numpy(), strict=True)]
    return [[_text(cell) for cell in row] for row in ([*names, *cells.columns], *body)]


def _text(cell: object) -> str:
    return f"{cell:g}" if isinstance(cell, float) else " ".join(str(cell).split())


def markdown_text(text: str) -> str:
    return _MARKDOWN_SPECIAL.sub(r"\\\1", text)


def as_markdown(rows: list[list[str]], labels: int, bold: Collection[tuple[int, int]] = ()) -> str:
    """`labels` counts the columns of row headings. `bold` has rows and columns of `rows`."""
    lines = [[markdown_text(cell) for cell in row] for row in rows]
    for row, column in bold:
        lines[row][column] = f"**{lines[row][column]}**"
    lines.insert(1, ["---"] * labels + ["--:"] * (len(rows[0]) - labels))
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
