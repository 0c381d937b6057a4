"""Kernel ridge regression that predicts each sample from all the others, without refitting."""

import numpy as np
from scipy import linalg, sparse

from handful.core.blocks import row_blocks
from handful.core.distances import DistancesTo, mean_squared_distance
from handful.core.linear import positive_eigenpairs, subsample
from handful.core.types import Floats, Indices

_LANDMARKS = 1000
_ROWS = 20_000
_JITTER = 1e-7
_RIDGES = (0.01, 0.03, 0.1, 0.3, 1, 3, 10)
_TUNING_ROWS = 2000


class LeaveOneOutRidge:
    """An RBF kernel as wide as the data, on Nyström features. `Y` has a column for each output.

    With orthonormal features U, their spectrum s, g = s / (s + ridge) and leverages h = U²g, the
    prediction without a sample is (U diag(g) U'Y − hY) / (1 − h). Its error chooses the ridge.
    It learns from an even sample of `ordered`, the rows in order of class. The rest have h = 0.
    """

    def __init__(self, X: Floats, Y: sparse.csr_array, ordered: Indices) -> None:
        landmarks, learned = subsample(ordered, _LANDMARKS), np.sort(subsample(ordered, _ROWS))
        self._X, self._Y, self._mean = X, Y, Y[learned].mean(axis=0)
        self._is_learned = np.isin(np.arange(len(X)), learned)
        self._distances_to = DistancesTo(X[landmarks])
        self._width = mean_squared_distance(X[landmarks]) or 1.0

        size = len(landmarks)
        root = linalg.cholesky(self._kernel(landmarks) + _JITTER * np.eye(size), lower=True)
        gram, moments = np.zeros((size, size)), np.zeros((size, Y.shape[1]))
        for rows in (learned[block] for block in row_blocks(len(learned), size)):
            features = linalg.solve_triangular(root, self._kernel(rows).T, lower=True)
            gram += features @ features.T
            moments += features @ Y[rows] - np.outer(features.sum(axis=1), self._mean)
        spectrum, axes = positive_eigenpairs(gram)
        axes = axes / np.sqrt(spectrum)
        self._to_features = linalg.solve_triangular(root.T, axes)
        self._moments = axes.T @ moments

        tuned = subsample(learned, _TUNING_ROWS)
        features, targets = self._kernel(tuned) @ self._to_features, Y[tuned].toarray()
        self._shrinkage = min(
            (spectrum / (spectrum + ridge) for ridge in _RIDGES),
            key=lambda g: np.square(self._predict(features, targets, g) - targets).sum(),
        )
        self._weights = self._to_features @ (self._shrinkage[:, None] * self._moments)

    def __call__(self, rows: Indices) -> Floats:
        """Return the predictions for some rows."""
        kernel, own = self._kernel(rows), self._is_learned[rows]
        predictions = np.empty((len(rows), self._Y.shape[1]))
        predictions[~own] = self._mean + kernel[~own] @ self._weights
        features, targets = kernel[own] @ self._to_features, self._Y[rows[own]].toarray()
        predictions[own] = self._predict(features, targets, self._shrinkage)
        return predictions

    def _kernel(self, rows: Indices) -> Floats:
        kernel = self._distances_to(self._X[rows])
        kernel *= -1 / self._width
        return np.exp(kernel, out=kernel)

    def _predict(self, features: Floats, targets: Floats, shrinkage: Floats) -> Floats:
        leverages = (np.square(features) @ shrinkage)[:, None]
        fitted = features @ (shrinkage[:, None] * self._moments)
        return self._mean + (fitted - leverages * (targets - self._mean)) / (1 - leverages)
