"""Rates one way to scale features against another, on training rows."""

from typing import Any

import numpy as np

from handful.core.linear import subsample
from handful.core.neighbours import nearest_outside
from handful.core.types import Array, Indices

_ROWS = 1000


def rated_rows(y: Any) -> Indices:
    """Return enough rows to rate with; none without a target that varies."""
    return subsample(np.arange(0 if y is None or len(np.unique(y)) < 2 else len(y)), _ROWS)


def merit(X: Array, y: Array) -> float:
    """Return 1-NN's leave-one-out accuracy, or for a numeric target its R²."""
    rows = np.arange(len(X))
    guesses = y[nearest_outside(X, X, 1, rows, rows)[0][:, 0]]
    if y.dtype.kind == "f":
        return float(1 - np.mean((guesses - y) ** 2) / (y.var() or 1))
    return float(np.mean(guesses == y))
