"""Three opinions on each sample's class, none of which has seen the sample's own label."""

import numpy as np
from scipy import sparse

from handful.core.checks import class_members
from handful.core.compiled import compiled
from handful.core.distances import DistancesTo, row_blocks
from handful.core.linear import subsample
from handful.core.types import Floats, Indices
from handful.methods.quality.kernel_ridge import LeaveOneOutRidge

_REFERENCES = 5000
_LEAST_REFERENCES = 20
_NEAREST = 3


class Opinions:
    """Kernel ridge, the nearest samples of each class, and the class means."""

    def __init__(self, X: Floats, y: Indices) -> None:
        self._X, self._y, self._sizes, members = X, y, np.bincount(y), class_members(y)
        self._one_hot = sparse.csr_array((np.ones(len(y)), (np.arange(len(y)), y)))
        self._ridge = LeaveOneOutRidge(X, self._one_hot, np.concatenate(members))
        limits = np.maximum(_LEAST_REFERENCES, _REFERENCES * self._sizes // len(y))
        self._references = np.concatenate(list(map(subsample, members, limits)))
        self._to_references = DistancesTo(X[self._references])
        self._to_means = DistancesTo(self._one_hot.T @ X / self._sizes[:, None])

    def __call__(self, rows: Indices) -> Floats:
        """Return a score for each row, class and opinion, whose mean over the classes is 0."""
        blocks = row_blocks(len(rows), len(self._references))
        scores = np.concatenate([self._ask(rows[block]) for block in blocks])
        return scores - scores.mean(axis=1, keepdims=True)

    def _ask(self, rows: Indices) -> Floats:
        X, sizes = self._X[rows], self._sizes
        gaps = _mean_gaps(self._to_references(X), rows, self._references, self._y, len(sizes))
        nearness = -np.log(gaps + 0.01 * gaps.mean(axis=1, keepdims=True) + 1e-300)
        # A mean moves away when its sample leaves, and a mean of few is itself astray.
        others = np.maximum(sizes - self._one_hot[rows].toarray(), 0.5)
        from_means = self._to_means(X) * (sizes / others) ** 2 / (1 + 1 / others)
        return np.stack([self._ridge(rows), nearness, -np.sqrt(from_means)], axis=2)


@compiled(nogil=True)
def _mean_gaps(
    squares: Floats, rows: Indices, references: Indices, y: Indices, n_classes: int
) -> Floats:
    """Return each row's mean distance to the nearest few other samples of each class."""
    gaps = np.zeros((len(squares), n_classes))
    for row in range(len(squares)):
        smallest = np.full((n_classes, _NEAREST), squares[row].max())
        for column, reference in enumerate(references):
            value, label, slot = squares[row, column], y[reference], _NEAREST - 1
            if value < smallest[label, slot] and reference != rows[row]:
                while slot > 0 and smallest[label, slot - 1] > value:
                    smallest[label, slot] = smallest[label, slot - 1]
                    slot -= 1
                smallest[label, slot] = value
        gaps[row] = np.sqrt(smallest).sum(axis=1) / _NEAREST
    return gaps
