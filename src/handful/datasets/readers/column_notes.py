"""Tells the user what became of each column."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from handful.datasets.readers.column_types import Typed
from handful.datasets.readers.table import listed

_USED = {
    "unit": "Numbers with a unit: {}.",
    "category": "Categories: {}.",
    "date": "Dates, with their time of the year, week and day: {}.",
    "vector": "Lists of numbers, each kept in proportion: {}.",
    "text": "Text: {}. Name one with `ignore` to leave it out.",
    "caption": "Only shown, since the table has embeddings: {}. Name one with `text` to "
    "embed it too.",
}
_LEFT_OUT = {
    "ignored": "Left out, as asked: {}.",
    "id": "Left out as ids: {}. Name one with `keep` to make it a feature.",
    "label": "Left out for repeating the label: {}. Name one with `keep` to make it a feature.",
    "blank": "Left out as constant or empty: {}.",
    "opaque": "Left out, as Handful does not support binary data or lists of unequal length: {}.",
}


def column_notes(found: Sequence[Typed], left_out: Mapping[str, list[str]]) -> list[str]:
    """Return a line for each kind of column, which names them all."""
    names, gaps, n_plain = defaultdict[str, list[str]](list), [], 0
    for column, values, words in found:
        kind = "unit" if column.unit else column.kind
        detail = {"unit": column.unit, "vector": column.width}.get(kind)
        if kind == "category":
            detail = len(set(pd.unique(words)) - {""})
        names[kind].append(repr(column.name) + (f" ({detail})" if detail else ""))
        n_plain += kind == "number"
        if count := int(np.isnan(values).any(axis=1).sum()):
            gaps.append(f"{column.name!r} ({count:,})")
    notes = [f"{n_plain:,} column(s) hold plain numbers."] * bool(n_plain)
    notes += [line.format(", ".join(names[kind])) for kind, line in _USED.items() if names[kind]]
    notes += [f"Gaps take the column's median: {', '.join(gaps)}."] * bool(gaps)
    return notes + [
        line.format(listed(left_out[why])) for why, line in _LEFT_OUT.items() if left_out.get(why)
    ]


def unseen_notes(found: Sequence[Typed]) -> list[str]:
    """Name the categories of a test set that training lacks."""
    return [
        f"{column.name!r} has {len(new):,} value(s) that training lacks, such as {new[0]!r}."
        for column, _, words in found
        if column.levels and (new := sorted(set(pd.unique(words)) - {"", *column.levels}))
    ]
