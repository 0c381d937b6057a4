"""Greedy selectors that cover their class. Each budget's picks extend the smaller one's."""

import heapq

import numpy as np

from handful.core.blocks import row_blocks
from handful.core.distances import all_squared_distances, squared_norms
from handful.core.linear import subsample, unit_rows
from handful.core.ties import highest, lowest, snap
from handful.core.types import Floats, Indices
from handful.methods.selection.base import BudgetedSelector, Pool

_MOST_COMPARED = 5000


class FacilityLocation(BudgetedSelector):
    """Each pick most lowers the summed squared distance from the samples to their nearest pick.

    A larger budget's picks extend a smaller one's.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that they were picked.

    References
    ----------
    A common baseline. Our implementation, written from descriptions, not from an original paper.

    Examples
    --------
    >>> X = np.array([[0], [1], [2], [3], [4], [20], [21], [22]])
    >>> handful.FacilityLocation(budget=2).fit(X).indices_.tolist()  # One from each group.
    [4, 6]
    """

    def _choose(self, pool: Pool, count: int) -> Indices:
        distances = all_squared_distances(pool.X, "Facility location")
        served = np.full(len(distances), np.inf)
        costs = np.empty(len(distances))
        picks: list[int] = []
        for _ in range(count):
            for rows in row_blocks(*distances.shape):
                costs[rows] = np.minimum(distances[rows], served) @ pool.copies
            costs[picks] = np.inf
            picks.append(lowest(costs))
            served = np.minimum(served, distances[picks[-1]])
        return np.array(picks)


class Herding(BudgetedSelector):
    """Each pick brings the mean of the picks closest to the mean of the class.

    A larger budget's picks extend a smaller one's.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that they were picked.

    References
    ----------
    A common baseline. Our implementation, written from descriptions, not from an original paper.

    Examples
    --------
    >>> X = np.array([[0], [3], [4], [7], [11]])  # The mean is 5.
    >>> handful.Herding(budget=3).fit_resample(X)[0].ravel().tolist()
    [4, 7, 3]
    """

    _is_thread_safe = True

    def _choose(self, pool: Pool, count: int) -> Indices:
        offsets = _centred(pool)
        picks: list[int] = []
        for _ in range(count):
            misses = squared_norms(offsets + offsets[picks].sum(axis=0))
            misses[picks] = np.inf
            picks.append(lowest(misses))
        return np.array(picks)


class KCenter(BudgetedSelector):
    """Starts nearest the mean, then takes the sample farthest from all earlier picks.

    A larger budget's picks extend a smaller one's.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that they were picked.

    References
    ----------
    A common baseline. Our implementation, written from descriptions, not from an original paper.

    Examples
    --------
    >>> X = np.array([[0], [3], [4], [7], [11]])  # The mean is 5.
    >>> handful.KCenter(budget=3).fit_resample(X)[0].ravel().tolist()
    [4, 11, 0]
    """

    _is_thread_safe = True

    def _choose(self, pool: Pool, count: int) -> Indices:
        picks = [lowest(squared_norms(_centred(pool)))]
        gaps = np.full(len(pool.X), np.inf)
        while len(picks) < count:
            gaps = np.minimum(gaps, squared_norms(pool.X - pool.X[picks[-1]]))
            picks.append(highest(gaps))
        return np.array(picks)


class MaxHerding(BudgetedSelector):
    """Each pick most raises the samples' summed likeness to their nearest pick.

    The likeness is exp(-d²) between rows of unit length. It is meant for choosing what to label,
    in embeddings. Of a larger class it looks at an even sample of 5,000 rows, or twice the budget.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that they were picked.

    References
    ----------
    Bae, Noh and Sutherland, ECCV 2024. Our implementation, from a description of the method.

    Examples
    --------
    >>> X = np.array([[9, 0], [9, 1], [9, 2], [9, 3], [9, 4], [-1, 9], [-2, 9], [-3, 9]])
    >>> (handful.MaxHerding(budget=2).fit(X).indices_ > 4).tolist()  # One of each direction.
    [False, True]
    """

    def _choose(self, pool: Pool, count: int) -> Indices:
        rows = subsample(np.arange(len(pool.X)), max(_MOST_COMPARED, 2 * count))
        likeness = all_squared_distances(unit_rows(pool.X[rows]), "MaxHerding")
        np.exp(np.negative(likeness, out=likeness), out=likeness)
        covered, copies, picks = np.zeros(len(rows)), pool.copies[rows], list[int]()
        # Gains only fall, so one that leads after it is measured anew is the best.
        queue = [(-np.inf, row) for row in range(len(rows))]
        while len(picks) < count:
            row = heapq.heappop(queue)[1]
            gain = np.maximum(likeness[row] - covered, 0) @ copies
            entry = -float(snap(np.array([gain]))[0]), row
            if queue and entry > queue[0]:
                heapq.heappush(queue, entry)
            else:
                picks.append(row)
                covered = np.maximum(covered, likeness[row])
        return rows[picks]


def _centred(pool: Pool) -> Floats:
    offsets = pool.X - pool.X[0]
    return offsets - np.average(offsets, axis=0, weights=pool.copies)
