"""Cuts rows into compact cells of equal size."""

import numpy as np

from handful.core.blocks import row_blocks
from handful.core.linear import subsample
from handful.core.ties import ascending
from handful.core.types import Floats, Indices

_AXIS_ROWS = 500
_POWER_STEPS = 4


def equal_cells(X: Floats, rows: Indices, count: int) -> list[Indices]:
    """Halve `rows` across their widest direction, again and again, until there are `count` cells.

    k-means would not do: in many dimensions, a few of its cells take most of the rows.
    """
    if count <= 1:
        return [np.sort(rows)]
    sample = X[subsample(rows, _AXIS_ROWS)]
    sample = sample - sample.mean(axis=0)
    axis = np.abs(sample).mean(axis=0) * np.cos(np.arange(X.shape[1]))
    for _ in range(_POWER_STEPS):
        axis = (sample @ (axis / (np.abs(axis).max() or 1))) @ sample
    blocks = row_blocks(len(rows), X.shape[1])
    rows = rows[ascending(np.concatenate([X[rows[block]] @ axis for block in blocks]))]
    first = count // 2
    cut = len(rows) * first // count
    return equal_cells(X, rows[:cut], first) + equal_cells(X, rows[cut:], count - first)
