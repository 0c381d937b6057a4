"""How a page shows one sample: as a small picture, or as a few of its cells."""

import base64
import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from handful.datasets.dataset import Dataset, as_fractions
from handful.datasets.schema import Column, spans

COLUMNS_SHOWN = 8

_TEXT_SHOWN = 400
_PROSE = ("text", "caption")


class Shown(NamedTuple):
    """A column, its features, and its place among the words if it has one."""

    column: Column
    span: slice
    word: int | None


def showable(data: Dataset) -> list[Shown]:
    """Return the columns that mean something to a reader, with any text first."""
    names = data.columns if data.kind == "table" else ()
    schema = data.schema or [
        Column(names[at] if names else f"feature {at + 1}", "number")
        for at in range(data.samples.shape[1])
    ]
    words = np.cumsum([column.is_spelt for column in schema]) - 1
    columns = [
        Shown(column, span, word if column.is_spelt else None)
        for (column, span), word in zip(spans(schema), words, strict=True)
        if column.kind != "vector"
    ]
    return sorted(columns, key=lambda shown: shown.column.kind not in _PROSE)


def first_columns(data: Dataset) -> list[Shown] | None:
    return None if data.is_images else showable(data)[:COLUMNS_SHOWN]


def headings(columns: Sequence[Shown] | None) -> list[dict[str, Any]] | None:
    """Return each column's name, and whether its cells wrap; None for images."""
    if columns is None:
        return None
    return [{"name": c.name, "is_text": c.kind in _PROSE} for c, _, _ in columns]


def view(data: Dataset, row: int, columns: Sequence[Shown] | None) -> dict[str, Any]:
    shown = {"id": data.ids[row], "label": data.labels[row], "image": None, "cells": []}
    if columns is not None:
        return shown | {"cells": [_cell(data, row, column) for column in columns]}
    if data.previews is not None and data.previews[row]:
        return shown | {"image": _data_url(io.BytesIO(data.previews[row]))}
    image = Image.fromarray(np.round(255 * as_fractions(data.samples[row])).astype(np.uint8))
    image.thumbnail((96, 96))
    image.save(encoded := io.BytesIO(), "jpeg", quality=90)
    return shown | {"image": _data_url(encoded)}


def shortened(text: str, length: int) -> str:
    """Return the start of a text, on one line."""
    line = " ".join(text[: 2 * length].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def _data_url(image: io.BytesIO) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(image.getvalue()).decode()}"


def _cell(data: Dataset, row: int, shown: Shown) -> str:
    if shown.word is not None and data.words is not None:
        return shortened(data.words[row, shown.word], _TEXT_SHOWN)
    value = data.samples[row, shown.span.start]
    return "" if np.isnan(value) else f"{value:.{5 if value % 1 else 12}g}"
