"""How a page shows one sample: as a small picture, or as a few of its values."""

import base64
import io
from typing import Any

import numpy as np
from PIL import Image

from handful.core.types import Indices
from handful.datasets.dataset import Dataset, as_fractions

COLUMNS_SHOWN = 8


def column_names(data: Dataset, columns: Indices | None = None) -> list[str] | None:
    """Name some columns, by default the first; None for images."""
    if data.is_images:
        return None
    columns = np.arange(data.samples.shape[1])[:COLUMNS_SHOWN] if columns is None else columns
    return [data.columns[index] if data.columns else f"feature {index + 1}" for index in columns]


def view(data: Dataset, row: int, columns: Indices | None = None) -> dict[str, Any]:
    shown = {"id": data.ids[row], "label": data.labels[row], "image": None, "cells": []}
    if not data.is_images:
        values = data.samples[row, slice(COLUMNS_SHOWN) if columns is None else columns]
        return shown | {"cells": ["" if np.isnan(value) else f"{value:.5g}" for value in values]}
    image = Image.fromarray(np.round(255 * as_fractions(data.samples[row])).astype(np.uint8))
    image.thumbnail((96, 96))
    image.save(encoded := io.BytesIO(), "jpeg", quality=90)
    return shown | {"image": data_url(encoded, "jpeg")}


def data_url(image: io.BytesIO, format: str) -> str:
    return f"data:image/{format};base64,{base64.b64encode(image.getvalue()).decode()}"
