"""Tells what one column holds, and turns it into features."""

import re
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_object_dtype, is_string_dtype

from handful.core.errors import InputError
from handful.core.types import Array, Floats
from handful.datasets.readers.cells import bad_cell, is_gap, levels_in, some, spelt
from handful.datasets.readers.dates import Dates, read_dates, read_durations
from handful.datasets.readers.limits import BYTES_PER_VALUE, require_room
from handful.datasets.readers.numbers import Numbers, read_numbers, with_plain_numbers
from handful.datasets.schema import CYCLES, Column

MAX_LEVELS = 64
MOSTLY = 0.9

_LIST = r"\[[-+.,\deE\s]*\d[-+.,\deE\s]*\]"
# Scripts without spaces have about two characters to a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[^\W\d_][^\s\u0e00-\u0eff\u3040-\u9fff]*")
_PROSE_WORDS = 3
_TEXT_NAMES = ("text", "sentence", "query", "utterance")


class Typed(NamedTuple):
    """A column's features, and its cells as text if `column.is_spelt`."""

    column: Column
    values: Floats
    words: Array | None = None


@dataclass(frozen=True)
class Notation:
    """How to read the cells that can be read in two ways; None if nothing has settled that."""

    decimal_comma: bool | None = None
    day_first: bool | None = None


def typed(cells: pd.Series, notation: Notation, *, is_kept: bool = False) -> Typed | str:
    """Return a column's features; or "id", "blank" or "opaque" if it gives none."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        return as_category(cells)
    cells = with_plain_numbers(cells, notation.decimal_comma)
    if is_object_dtype(cells) or _spells_lists(cells):
        return _as_vector(cells) or _as_passages(cells) or "opaque"
    if (dates := read_dates(cells, notation.day_first)) is not None:
        return _as_date(cells, dates)
    is_code = is_string_dtype(cells) and cells.str.fullmatch(r"0\d{3,}").any() and not is_kept
    numbers = (
        None if is_code else read_durations(cells) or read_numbers(cells, notation.decimal_comma)
    )
    if numbers is not None and not _are_codes(numbers):
        return "blank" if np.isnan(numbers.values).all() else _as_number(cells, numbers)
    levels = pd.unique(levels_in(cells))
    if len(levels) == 1 or is_gap(pd.Series(levels, dtype="string")).all():
        return "blank"
    if is_prose(cells):
        return as_text(cells)
    if len(levels) > MOSTLY * len(cells):
        return as_text(cells) if is_kept else "id"
    return as_category(cells)


def typed_like(cells: pd.Series, column: Column, notation: Notation) -> Typed:
    """Read a test set's column as the training set's was read."""
    gaps, none = np.full(len(cells), np.nan), cells[:0]
    filled = none if is_object_dtype(cells) else cells[~is_gap(cells.astype("string").fillna(""))]
    if column.kind == "category":
        return as_category(cells, column)
    if column.kind == "number":
        mark = column.is_european if notation.decimal_comma is None else notation.decimal_comma
        cells = with_plain_numbers(cells, mark) if not column.unit else cells
        numbers = (
            read_durations(cells) or read_numbers(cells, mark, column.unit) or Numbers(gaps, filled)
        )
        found = _as_number(cells, numbers._replace(unit=column.unit))
    elif column.kind == "date":
        found = _as_date(cells, read_dates(cells, column.is_european) or Dates(gaps, filled))
    elif column.kind == "vector":
        vectors = _as_vector(cells)
        if vectors is None or vectors.column.width != column.width:
            raise InputError(f"{column.name!r} should hold lists of {column.width} numbers.")
        found = vectors
    else:
        found = (is_object_dtype(cells) and _as_passages(cells)) or as_text(cells)
    return found._replace(column=column)


def is_prose(cells: pd.Series) -> bool:
    """Whether cells have several words each, and are no answers from a short list."""
    if not is_string_dtype(cells) or is_object_dtype(cells):
        return False
    if str(cells.name).lower() in _TEXT_NAMES:
        return True
    sample = some(cells[cells != ""])
    distinct = sample.drop_duplicates()
    if len(distinct) <= min(MAX_LEVELS, len(sample) / 2):
        return False
    counts = [len(_WORD.findall(cell[:200])) for cell in distinct]
    return bool(counts and np.mean(counts) >= _PROSE_WORDS)


def as_text(cells: pd.Series) -> Typed:
    return Typed(Column(str(cells.name), "text", 0), np.empty((len(cells), 0)), spelt(cells))


def as_category(cells: pd.Series, like: Column | None = None) -> Typed:
    """Give each level a yes-or-no feature or, if there are many, a unit vector from its hash.

    Such vectors are nearly at right angles, so they keep the distances that yes-or-no features
    would give, however many levels there are.
    """
    codes, found = pd.factorize(levels_in(cells))
    found = np.array(
        [level.lower() if level.lower() in ("true", "false") else level for level in found],
        dtype=object,
    )
    words = found[codes]
    known = sorted(set(found) - {""})
    levels = like.levels if like else tuple(known) if len(known) <= MAX_LEVELS else ()
    column = like or Column(str(cells.name), "category", len(levels) or MAX_LEVELS, levels)
    require_room(BYTES_PER_VALUE * len(cells) * column.width, f"the column {cells.name!r}")
    if levels:
        table = found[:, None] == np.array(levels, dtype=object)
    else:
        digests = b"".join(
            blake2b(level.encode(), digest_size=MAX_LEVELS).digest() for level in found
        )
        table = np.frombuffer(digests, np.uint8).reshape(len(found), -1) - 127.5
        table *= (found != "")[:, None] / np.linalg.norm(table, axis=1, keepdims=True)
    return Typed(column, table.astype(np.float64)[codes], words)


def _are_codes(numbers: Numbers) -> bool:
    """Whole numbers among many words are codes. A few words among numbers are slips."""
    if numbers.odd.empty:
        return False
    values = np.unique(numbers.values[~np.isnan(numbers.values)])
    return not (values % 1).any() and numbers.odd.nunique() > (1 - MOSTLY) * len(values)


def _as_number(cells: pd.Series, numbers: Numbers) -> Typed:
    _require_none(numbers.odd, "is not a number" + f" in {numbers.unit}" * bool(numbers.unit))
    column = Column(str(cells.name), "number", unit=numbers.unit, is_european=numbers.decimal_comma)
    return Typed(column, numbers.values[:, None], spelt(cells) if column.is_spelt else None)


def _as_date(cells: pd.Series, dates: Dates) -> Typed:
    _require_none(dates.odd, "is not a date like the others")
    angles = 2 * np.pi * (dates.days[:, None] / np.array(list(CYCLES.values())) % 1)
    values = np.column_stack([dates.days, np.sin(angles), np.cos(angles)])
    column = Column(str(cells.name), "date", values.shape[1], is_european=dates.day_first)
    return Typed(column, values, spelt(cells))


def _require_none(odd: pd.Series, problem: str) -> None:
    if len(odd):
        raise bad_cell(
            odd,
            f"{problem}. Correct it or leave it empty; or name the column with `category` if it "
            "holds codes, or with `ignore`",
        )


def _spells_lists(cells: pd.Series) -> bool:
    return is_string_dtype(cells) and bool(
        some(cells).str.fullmatch(_LIST).sum() > len(some(cells)) / 2
    )


def _as_passages(cells: pd.Series) -> Typed | None:
    """Join lists of words or sentences, or the messages of a chat."""

    def joined(items: Any) -> str:
        return " ".join(item["content"] if isinstance(item, dict) else item for item in items)

    try:
        return as_text(cells.map(joined, "ignore")) if is_object_dtype(cells) else None
    except (TypeError, KeyError):
        return None


def _as_vector(cells: pd.Series) -> Typed | None:
    """Return None for bytes, and for lists that are not numbers of one length."""
    if not is_object_dtype(cells):
        cells = cells.mask(is_gap(cells))
        cells = cells.astype(object).map(
            lambda c: c.strip("[]").replace(",", " ").split(), "ignore"
        )
    is_filled = cells.map(np.size, "ignore").gt(0).to_numpy()
    try:
        rows = np.array(cells[is_filled].tolist(), dtype=np.float64)
    except (TypeError, ValueError):
        return None
    if rows.ndim < 2:
        return None
    values = np.full((len(cells), rows[0].size), np.nan)
    values[is_filled] = rows.reshape(len(rows), -1)
    if np.isinf(values).any():
        row = cells.index[np.isinf(values).any(axis=1)][0]
        raise InputError(f"Row {row}, {cells.name!r} holds an infinite number.")
    return Typed(Column(str(cells.name), "vector", values.shape[1]), values)
