"""Kernels under which a ridge model behaves much as some family of real models does."""

from abc import ABC, abstractmethod

import numpy as np
from scipy.stats import rankdata
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from handful.core.blocks import rowwise
from handful.core.compiled import compiled
from handful.core.distances import squared_norms
from handful.core.folds import cap
from handful.core.linear import leading_components
from handful.core.ties import descending
from handful.core.types import Array, Floats, Indices
from handful.methods.selection.samples import Samples

_COMPONENTS = 128
_TREE_COLUMNS = 32
_TREE_ROWS = 3000
_TREE_CUTS = 1.5


class Kernel(ABC):
    """Computes any block on demand, in single precision, so that memory stays linear."""

    def __call__(self, rows: Indices, columns: Indices) -> Array:
        """Return the similarities plus 1, which gives the ridge model a bias."""
        block = self._block(rows, columns)
        block += 1
        return block

    @abstractmethod
    def _block(self, rows: Indices, columns: Indices) -> Array: ...


class Linear(Kernel):
    """The centred linear kernel, with a mean diagonal of 1."""

    def __init__(self, samples: Samples, width: int = _COMPONENTS) -> None:
        self._points = samples.once(("components", width), lambda: _components(samples.X, width))

    def _block(self, rows: Indices, columns: Indices) -> Array:
        return self._points[rows] @ self._points[columns].T


class Gaussian(Linear):
    """The RBF kernel, at a multiple of scikit-learn's `gamma="scale"`."""

    def __init__(self, samples: Samples, gamma: float = 1, width: int = _COMPONENTS) -> None:
        super().__init__(samples, width)
        self._gamma = gamma * samples.once("gamma", lambda: _spread_within_columns(samples.X))
        self._norms = self._gamma * squared_norms(self._points)

    def _block(self, rows: Indices, columns: Indices) -> Array:
        # Two more columns let the product subtract both squared lengths.
        left, right = (
            np.ones((len(r), self._points.shape[1] + 2), np.float32) for r in (rows, columns)
        )
        left[:, :-2], left[:, -2] = 2 * self._gamma * self._points[rows], -self._norms[rows]
        right[:, :-2], right[:, -1] = self._points[columns], -self._norms[columns]
        block = left @ right.T
        return np.exp(np.minimum(block, 0, out=block), out=block)


class TreeLike(Kernel):
    """exp(-L1 distance) between ranks: the chance that random cuts leave two samples together.

    Trees see only the order of values, and cut the columns that matter most often.
    """

    def __init__(self, samples: Samples) -> None:
        self._points = samples.once("ranks", lambda: _weighted_ranks(samples))

    def _block(self, rows: Indices, columns: Indices) -> Array:
        block = _negative_l1(self._points[rows], np.ascontiguousarray(self._points[columns].T))
        return np.exp(block, out=block)


@compiled(nogil=True)
def _negative_l1(rows: Array, columns: Array) -> Array:
    # With the second set transposed this vectorises, and takes a tenth of the time of `cdist`.
    block = np.zeros((len(rows), columns.shape[1]), np.float32)
    for row in range(len(rows)):
        for feature in range(len(columns)):
            value = rows[row, feature]
            for column in range(columns.shape[1]):
                block[row, column] -= abs(value - columns[feature, column])
    return block


def _components(X: Floats, width: int) -> Array:
    points = leading_components(X, width)
    mean, scale = points.mean(axis=0), np.sqrt(X.var(axis=0).sum()) or 1
    return np.asarray(rowwise(lambda rows: (rows - mean) / scale, points), dtype=np.float32)


def _spread_within_columns(X: Floats) -> float:
    """scikit-learn's scale also counts the differences between the columns' means."""
    within = X.var(axis=0).mean()
    return float(within / (within + X.mean(axis=0).var())) if within else 0.0


def _weighted_ranks(samples: Samples) -> Array:
    y = samples.targets
    rows = cap(np.arange(len(y)), samples.y, _TREE_ROWS, np.random.RandomState(0))
    forest = RandomForestClassifier if samples.values is None else RandomForestRegressor
    share = "sqrt" if samples.values is None else 0.5
    model = forest(30, min_samples_leaf=3, max_features=share, random_state=0)
    importances = model.fit(samples.X[rows], y[rows]).feature_importances_ + 1e-9
    columns = descending(importances)[:_TREE_COLUMNS]
    ranks, weights = (
        rankdata(rowwise(lambda rows: rows[..., columns], samples.X)[:], axis=0),
        importances[columns] ** 0.75,
    )
    points = ranks / np.maximum(ranks.std(axis=0), 1e-9) * (_TREE_CUTS * weights / weights.sum())
    return (points - points.mean(axis=0)).astype(np.float32)
