"""Three opinions on each sample's class, none of which has seen the sample's own label."""

import numpy as np
from scipy import sparse

from handful.core.blocks import row_blocks, take_rows
from handful.core.checks import class_members
from handful.core.compiled import compiled
from handful.core.distances import DistancesTo, precision_for
from handful.core.linear import subsample
from handful.core.threads import in_parallel, single_threaded
from handful.core.types import Floats, Indices
from handful.methods.quality.kernel_ridge import LeaveOneOutRidge

_REFERENCES = 5000
_LEAST_REFERENCES = 20


class Opinions:
    """Kernel ridge, the nearest samples of each class, and the class means."""

    def __init__(self, X: Floats, y: Indices) -> None:
        self._X, self._y, self._sizes, members = X, y, np.bincount(y), class_members(y)
        self._one_hot = sparse.csr_array((np.ones(len(y)), (np.arange(len(y)), y)))
        self._ridge = LeaveOneOutRidge(X, self._one_hot, np.concatenate(members))
        limits = np.maximum(_LEAST_REFERENCES, _REFERENCES * self._sizes // len(y))
        references = list(map(subsample, members, limits))
        self._references, self._ends = (
            np.concatenate(references),
            np.cumsum(list(map(len, references))),
        )
        self._to_references = DistancesTo(X[self._references], precision_for(X))
        self._to_means = DistancesTo(np.array([take_rows(X, own).mean(axis=0) for own in members]))

    def __call__(self, rows: Indices) -> Floats:
        """Return a score for each row, class and opinion, whose mean over the classes is 0."""
        blocks = [rows[block] for block in row_blocks(len(rows), len(self._references))]
        with single_threaded():
            scores = np.concatenate(in_parallel(self._ask, blocks))
        return scores - scores.mean(axis=1, keepdims=True)

    def _ask(self, rows: Indices) -> Floats:
        X, sizes = self._X[rows], self._sizes
        gaps = _mean_gaps(self._to_references(X), rows, self._references, self._ends)
        nearness = -np.log(gaps + 0.01 * gaps.mean(axis=1, keepdims=True) + 1e-300)
        # A mean moves away when its sample leaves, and a mean of few is itself astray.
        others = np.maximum(sizes - self._one_hot[rows].toarray(), 0.5)
        from_means = self._to_means(X) * (sizes / others) ** 2 / (1 + 1 / others)
        return np.stack([self._ridge(rows), nearness, -np.sqrt(from_means)], axis=2)


@compiled(nogil=True)
def _mean_gaps(squares: Floats, rows: Indices, references: Indices, ends: Indices) -> Floats:
    """Return each row's mean distance to the nearest three other samples of each class.

    The references are in order of class, and `ends` are where each class's end.
    """
    gaps = np.empty((len(squares), len(ends)))
    for row in range(len(squares)):
        start = 0
        for label in range(len(ends)):
            first, second, third = np.inf, np.inf, np.inf
            for column in range(start, ends[label]):
                value = np.float64(squares[row, column])
                if value < third and references[column] != rows[row]:
                    third, second = max(second, value), min(second, max(first, value))
                    first = min(first, value)
            gaps[row, label] = (np.sqrt(first) + np.sqrt(second) + np.sqrt(third)) / 3
            start = ends[label]
    return gaps
