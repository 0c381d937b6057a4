"""Tiny pictures, in which re-encoding and resizing leave no trace."""

import numpy as np

from handful.core.blocks import row_blocks
from handful.core.linear import unit_rows
from handful.core.types import Array, Floats

Span = tuple[float, float]
WHOLE: Span = (0, 1)

_SIDE = 12


def thumbnails(images: Array, down: Span = WHOLE, across: Span = WHOLE) -> Floats:
    """Average a window of each image into a row of mean 0 and length 1."""
    rows, columns = _averaging(images.shape[1], down), _averaging(images.shape[2], across)
    parts = []
    for block in row_blocks(len(images), images[0].size):
        pixels = images[block].astype(np.float64)
        small = np.einsum("ah,nhw...,bw->nab...", rows, pixels, columns, optimize=True)
        small = small.reshape(len(small), -1)
        parts.append(unit_rows((small - small.mean(axis=1, keepdims=True)).round(9)))
    return np.concatenate(parts)


def _averaging(size: int, span: Span) -> Floats:
    """Return how much of each pixel lies in each cell. Pillow would need a call for each image."""
    cells, pixels = size * np.linspace(*span, min(_SIDE, size) + 1), np.arange(size + 1)
    overlaps = np.minimum(cells[1:, None], pixels[1:]) - np.maximum(cells[:-1, None], pixels[:-1])
    return overlaps.clip(0) / np.diff(cells)[:, None]
