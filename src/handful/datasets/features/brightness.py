"""Unit length for pixels, unless their brightness is what tells the classes apart."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from handful.core.linear import unit_rows
from handful.core.types import Array
from handful.datasets.features.merit import merit, rated_rows

_CLEAR_GAIN = 0.1


class UnitLengthIfHarmless(TransformerMixin, BaseEstimator):
    """Scales rows to length one, unless that costs 1-NN over ten points on the training rows."""

    def fit(self, X: Array, y: Any = None) -> Self:
        self.is_harmless_ = True
        if len(rows := rated_rows(y)):
            X, y = X[rows].astype(np.float64), np.asarray(y)[rows]
            self.is_harmless_ = merit(X, y) - merit(unit_rows(X), y) <= _CLEAR_GAIN
        return self

    def transform(self, X: Array) -> Array:
        return unit_rows(X.astype(np.float64)).astype(np.float32) if self.is_harmless_ else X
