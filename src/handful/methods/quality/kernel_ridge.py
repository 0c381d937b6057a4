"""Kernel ridge regression that predicts each sample from all the others, without refitting."""

import numpy as np
from scipy import linalg, sparse

from handful.core.distances import DistancesTo, mean_squared_distance, row_blocks
from handful.core.linear import positive_eigenpairs, subsample
from handful.core.types import Floats, Indices

_LANDMARKS = 1000
_JITTER = 1e-7
_RIDGES = (0.01, 0.03, 0.1, 0.3, 1, 3, 10)
_TUNING_ROWS = 2000


class LeaveOneOutRidge:
    """An RBF kernel as wide as the data, on Nyström features. `Y` has a column for each output.

    With orthonormal features U, their spectrum s, g = s / (s + ridge) and leverages h = U²g, the
    prediction without a sample is (U diag(g) U'Y − hY) / (1 − h). Its error chooses the ridge.
    """

    def __init__(self, X: Floats, Y: sparse.csr_array, landmarks: Indices) -> None:
        landmarks = subsample(landmarks, _LANDMARKS)
        self._X, self._Y, self._mean = X, Y, Y.mean(axis=0)
        self._distances_to = DistancesTo(X[landmarks])
        self._width = mean_squared_distance(X[landmarks]) or 1.0

        size = len(landmarks)
        root = linalg.cholesky(self._kernel(landmarks) + _JITTER * np.eye(size), lower=True)
        gram, moments = np.zeros((size, size)), np.zeros((size, Y.shape[1]))
        for rows in row_blocks(len(X), size):
            features = linalg.solve_triangular(root, self._kernel(rows).T, lower=True)
            gram += features @ features.T
            moments += features @ Y[rows] - np.outer(features.sum(axis=1), self._mean)
        spectrum, axes = positive_eigenpairs(gram)
        axes = axes / np.sqrt(spectrum)
        self._to_features = linalg.solve_triangular(root.T, axes)
        self._moments = axes.T @ moments

        tuned = subsample(np.arange(len(X)), _TUNING_ROWS)
        features, targets = self._kernel(tuned) @ self._to_features, Y[tuned].toarray()
        self._shrinkage = min(
            (spectrum / (spectrum + ridge) for ridge in _RIDGES),
            key=lambda g: np.square(self._predict(features, targets, g) - targets).sum(),
        )

    def __call__(self, rows: Indices) -> Floats:
        """Return the predictions for some rows."""
        features = self._kernel(rows) @ self._to_features
        return self._predict(features, self._Y[rows].toarray(), self._shrinkage)

    def _kernel(self, rows: Indices | slice) -> Floats:
        return np.exp(self._distances_to(self._X[rows]) / -self._width)

    def _predict(self, features: Floats, targets: Floats, shrinkage: Floats) -> Floats:
        leverages = (np.square(features) @ shrinkage)[:, None]
        fitted = features @ (shrinkage[:, None] * self._moments)
        return self._mean + (fitted - leverages * (targets - self._mean)) / (1 - leverages)
