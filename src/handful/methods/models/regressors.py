"""Regressors whose settings presume a target of about unit size, made to suit any target."""

from typing import Any, Self

import numpy as np
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR

from handful.core.types import Floats


class _ScaledTarget:
    # TransformedTargetRegressor would hide the parameters from a configuration's `extends`.
    def fit(self, X: Any, y: Any) -> Self:
        self._mean, self._spread = np.mean(y), np.std(y) or 1.0
        return super().fit(X, (y - self._mean) / self._spread)  # type: ignore[misc]

    def predict(self, X: Any) -> Floats:
        return self._mean + self._spread * super().predict(X)  # type: ignore[misc]


class ScaledSVR(_ScaledTarget, SVR):
    """Support vector regression of the standardised target."""


class ScaledMLP(_ScaledTarget, MLPRegressor):
    """A network that learns the standardised target."""
