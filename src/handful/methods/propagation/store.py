"""Samples that keep arriving, and the lists of their nearest pool members."""

import numpy as np

from handful.core.distances import central_point, squared_norms
from handful.core.ties import snap
from handful.core.types import Floats, Indices

_SPARE_ROWS = 64


class SampleStore:
    """A growing matrix that measures distances from a few of its rows to all, in one product."""

    def __init__(self, X: Floats) -> None:
        self.centre = central_point(X)
        self._rows, self._norms, self._count = np.empty((0, X.shape[1])), np.empty(0), 0
        self.append(X)

    @property
    def offsets(self) -> Floats:
        """The samples, less `centre`."""
        return self._rows[: self._count]

    def append(self, X: Floats) -> Indices:
        """Add rows, and return their numbers."""
        start, self._count = self._count, self._count + len(X)
        if self._count > len(self._rows):
            room = np.empty((self._count * 9 // 8 + _SPARE_ROWS, X.shape[1]))
            room[:start] = self._rows[:start]
            self._rows = room
        np.subtract(X, self.centre, out=self._rows[start : self._count])
        self._norms = np.concatenate([self._norms, squared_norms(self.offsets[start:])])
        return np.arange(start, self._count)

    def distances_from(self, rows: Indices) -> Floats:
        """Return the squared distances from some rows to all."""
        distances = (
            (-2 * self.offsets[rows]) @ self.offsets.T + self._norms + self._norms[rows, None]
        )
        return snap(np.maximum(distances, 0))


def smallest(distances: Floats, k: int) -> tuple[Indices, Floats]:
    """Return the indices and values of each row's `k` smallest, the lower index first in a tie."""
    bars = np.partition(distances, k - 1, axis=1)[:, k - 1]
    indices = np.empty((len(distances), k), dtype=np.intp)
    for row, (values, bar) in enumerate(zip(distances, bars, strict=True)):
        near = np.flatnonzero(values <= bar)
        indices[row] = near[np.argsort(values[near], kind="stable")[:k]]
    return indices, np.take_along_axis(distances, indices, axis=1)


def admit(lists: Indices, gaps: Floats, newcomers: Indices, to_newcomers: Floats) -> None:
    """Put newcomers, in place, into every list whose last entry is farther."""
    rows = np.flatnonzero(to_newcomers.min(axis=1) < gaps[:, -1])
    indices, gaps[rows] = smallest(np.hstack([gaps[rows], to_newcomers[rows]]), lists.shape[1])
    entries = np.hstack([lists[rows], np.tile(newcomers, (len(rows), 1))])
    lists[rows] = np.take_along_axis(entries, indices, axis=1)
