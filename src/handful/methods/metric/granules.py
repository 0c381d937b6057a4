"""Granules: each sample with its Euclidean neighbours, as a list of pairs."""

from dataclasses import dataclass

import numpy as np

from handful.core.blocks import row_blocks
from handful.core.distances import squared_norms
from handful.core.neighbours import nearest_others
from handful.core.types import Floats, Indices, Mask

_RADIUS_REACH = 5


@dataclass(frozen=True)
class Granules:
    """Each pair is a granule's centre and one of its members."""

    centres: Indices
    members: Indices
    is_foreign: Mask

    def margin(self, embedded: Floats) -> float:
        """Return how much farther foreign members lie than those of the centre's class.

        That is averaged over the granules that hold both, relative to the mean squared distance.
        """
        blocks = row_blocks(len(self.centres), embedded.shape[1])
        gaps = [
            squared_norms(embedded[self.centres[r]] - embedded[self.members[r]]) for r in blocks
        ]
        distances, slots = np.concatenate([[], *gaps]), 2 * self.centres + self.is_foreign
        counts = np.bincount(slots, minlength=2 * len(embedded)).reshape(-1, 2)
        mixed = counts.all(axis=1)
        if not mixed.any() or not distances.any():
            return 0.0
        means = np.bincount(slots, distances, counts.size).reshape(-1, 2)[mixed] / counts[mixed]
        return float((means[:, 1] - means[:, 0]).mean() / distances.mean())


def granulate(X: Floats, y: Indices, sizes: list[int], *, by_radius: bool) -> list[Granules]:
    """Return the granules of each size: the k nearest, or all within a radius.

    The radius is the one that holds k members on average, and a granule at most 5 k.
    """
    reach = _RADIUS_REACH if by_radius else 1
    neighbours, distances = nearest_others(X, reach * max(sizes))
    granules = []
    for size in sizes:
        inside = neighbours[:, : reach * size] >= 0
        if by_radius:
            near = distances[:, : reach * size]
            inside &= near <= np.sort(near, axis=None)[size * len(X) - 1]
        centres, indices = np.nonzero(inside)
        members = neighbours[centres, indices]
        granules.append(Granules(centres, members, y[centres] != y[members]))
    return granules
