"""Logistic regression whose penalty suits embeddings as well as standardised columns."""

from typing import Any, Self

import numpy as np
from sklearn.linear_model import LogisticRegression

_UNIT_C = 30


class Logistic(LogisticRegression):
    """Has 30 times the `C` on rows of unit length, which scikit-learn's own would underfit."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X = np.asarray(X)
        lengths = np.sqrt(np.einsum("ij,ij->i", X, X))
        scale = _UNIT_C**0.5 if np.allclose(lengths[lengths > 0], 1, atol=0.01) else 1
        super().fit(X if scale == 1 else scale * X, y, sample_weight)
        self.coef_ *= scale
        return self
