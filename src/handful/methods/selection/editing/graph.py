"""A nearest-neighbour graph that stays correct while samples are deleted from it."""

import numpy as np

from handful.core.neighbours import nearest_outside
from handful.core.types import Floats, Indices

_RESERVE = 48


class ShrinkingGraph:
    """Every sample, deleted or not, lists its k + 1 nearest among those that are kept.

    The last of them tells how the k nearest would vote if one more were deleted.
    """

    def __init__(self, X: Floats, y: Indices, k: int) -> None:
        self.X, self.k = X, k
        self.y: list[int] = y.tolist()
        self.kept = np.ones(len(X), dtype=bool)
        self._reserves = np.empty((len(X), k + _RESERVE), dtype=np.intp)
        self._search(np.arange(len(X)))
        self.neighbours = [self._nearest_kept(sample) for sample in range(len(X))]
        self.associates: list[set[int]] = [set() for _ in range(len(X))]
        for sample, neighbours in enumerate(self.neighbours):
            for neighbour in neighbours:
                self.associates[neighbour].add(sample)

    def is_correct(self, sample: int, without: int = -1) -> bool:
        """Say whether the k nearest vote for the sample's class; the nearest breaks a tie."""
        votes = [self.y[row] for row in self.neighbours[sample] if row != without][: self.k]
        return bool(votes) and max(votes, key=votes.count) == self.y[sample]

    def delete(self, sample: int) -> None:
        """Delete a sample, and refill the lists that held it."""
        self.kept[sample] = False
        for associate in self.associates[sample]:
            self.neighbours[associate] = self._nearest_kept(associate)
            for neighbour in self.neighbours[associate][-1:]:
                self.associates[neighbour].add(associate)

    def _nearest_kept(self, sample: int) -> list[int]:
        reserve = self._reserves[sample]
        alive = [row for row in reserve[self.kept[reserve]].tolist() if row >= 0]
        if len(alive) <= self.k and reserve[-1] >= 0:
            # One search also serves every other sample that is about to run out.
            left = self.kept[self._reserves].sum(axis=1)
            self._search(np.flatnonzero((left <= self.k + 4) & (self._reserves[:, -1] >= 0)))
            return self._nearest_kept(sample)
        return alive[: self.k + 1]

    def _search(self, samples: Indices) -> None:
        kept = np.flatnonzero(self.kept)
        self._reserves[samples] = -1
        if len(kept):
            size = self._reserves.shape[1]
            indices, _ = nearest_outside(self.X[samples], self.X[kept], size, samples, kept)
            self._reserves[samples] = np.where(indices >= 0, kept[indices], -1)
