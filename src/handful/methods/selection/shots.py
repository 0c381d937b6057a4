"""Key frames: a selector for rows that are the frames of a film, in order."""

import numpy as np
from scipy.ndimage import median_filter

from handful.core.budget import share_out
from handful.core.distances import mean_squared_distance, squared_norms
from handful.core.types import Floats, Indices
from handful.methods.selection.base import Pool, SeededSelector
from handful.methods.selection.medoids import find_medoids

_WINDOW = 9
_JUMP_OVER_MOTION = 2.0
_JUMP_OF_SPREAD = 0.25


class ShotMedoids(SeededSelector):
    """Cuts the film into shots, and takes medoids of each: a short shot is not outvoted.

    The rows are the frames, in order. With more shots than the budget, it takes medoids of the
    whole film.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, the longest shot's first.

    References
    ----------
    Ours.

    Examples
    --------
    >>> frames = np.r_[0:41, 60:63].reshape(-1, 1)  # A long shot, then one of three frames.
    >>> selector = handful.ShotMedoids(budget=2).fit(frames)
    >>> selector.indices_.tolist()  # The middle of each shot.
    [20, 42]
    """

    def _choose(self, pool: Pool, count: int) -> Indices:
        shots = np.split(np.arange(len(pool.X)), find_cuts(pool.X, pool.copies))
        if len(shots) > count:
            shots = [np.arange(len(pool.X))]
        shots.sort(key=len, reverse=True)
        counts = share_out(count, np.array([len(rows) for rows in shots]))
        return np.concatenate(
            [
                rows[find_medoids(pool.X[rows], pool.copies[rows], k, 3, pool.rng)]
                for rows, k in zip(shots, counts, strict=True)
            ]
        )


def find_cuts(frames: Floats, copies: Indices) -> Indices:
    """Return the frames that jump from the one before, far beyond the motion around them."""
    jumps = np.sqrt(squared_norms(np.diff(frames, axis=0)))
    # A frame that is held is a stretch without motion.
    indices = np.cumsum(copies)[:-1] - 1
    motion = np.zeros(copies.sum())
    motion[indices] = jumps
    is_sudden = jumps > _JUMP_OVER_MOTION * median_filter(motion, _WINDOW)[indices]
    is_large = jumps > _JUMP_OF_SPREAD * np.sqrt(mean_squared_distance(frames))
    return 1 + np.flatnonzero(is_sudden & is_large)
