"""Unit length for pixels, unless their brightness is what tells the classes apart."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from handful.core.linear import subsample, unit_rows
from handful.core.neighbours import nearest_outside
from handful.core.types import Array

_ROWS = 1000
_CLEAR_GAIN = 0.1


class UnitLengthIfHarmless(TransformerMixin, BaseEstimator):
    """Scales rows to length one, unless that costs 1-NN over ten points on the training rows."""

    def fit(self, X: Array, y: Any = None) -> Self:
        self.is_harmless_ = True
        if y is not None and len(np.unique(y)) > 1:
            rows = subsample(np.arange(len(X)), _ROWS)
            X, y = X[rows].astype(np.float64), np.asarray(y)[rows]
            self.is_harmless_ = _score(X, y) - _score(unit_rows(X), y) <= _CLEAR_GAIN
        return self

    def transform(self, X: Array) -> Array:
        return unit_rows(X.astype(np.float64)).astype(np.float32) if self.is_harmless_ else X


def _score(X: Array, y: Array) -> float:
    """Return the leave-one-out accuracy, or for a numeric target R²."""
    rows = np.arange(len(X))
    guesses = y[nearest_outside(X, X, 1, rows, rows)[0][:, 0]]
    is_number = y.dtype.kind == "f"
    return float(1 - np.mean((guesses - y) ** 2) / y.var() if is_number else np.mean(guesses == y))
