"""Selectors built on scikit-learn's clustering. The largest cluster's pick comes first."""

import warnings

import numpy as np
from sklearn.cluster import affinity_propagation
from sklearn.exceptions import ConvergenceWarning

from handful.core.centres import kmeans_centres
from handful.core.checks import class_members
from handful.core.distances import all_squared_distances, squared_norms
from handful.core.linear import subsample
from handful.core.neighbours import nearest, nearest_others
from handful.core.ties import descending, lowest
from handful.core.types import Floats, Indices
from handful.methods.selection.base import Pool, SeededSelector

_BISECTIONS = 12
_MAX_MESSAGES = 1000
_NEIGHBOURS = 20
_MOST_COMPARED = 5000


class KMeansNearest(SeededSelector):
    """Takes the nearest sample to each k-means centre, never the same one twice.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, the largest cluster's first.

    References
    ----------
    A common baseline. The centres come from scikit-learn's k-means; the choice of samples is our
    implementation, written from descriptions, not from an original paper.

    Examples
    --------
    >>> X = np.array([[0], [1], [2], [3], [4], [20], [21], [22]])
    >>> handful.KMeansNearest(budget=2).fit(X).indices_.tolist()  # The middle of each group.
    [2, 6]
    """

    def _choose(self, pool: Pool, count: int) -> Indices:
        picks: list[int] = []
        for centre in kmeans_centres(pool.X, count, pool.rng, pool.copies, n_init=3):
            distances = squared_norms(pool.X - centre)
            distances[picks] = np.inf
            picks.append(lowest(distances))
        return np.array(picks)


class TypiClust(SeededSelector):
    """Takes the densest sample of each k-means cluster. It is meant for choosing what to label.

    That is the one with the least mean squared distance to its 20 nearest in the cluster, or to
    half the cluster if that is fewer. Of a larger cluster it looks at an even sample of 5,000.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, the largest cluster's first.

    References
    ----------
    Hacohen, Dekel and Weinshall, ICML 2022. Our implementation, from a description of the method.

    Examples
    --------
    >>> X = np.array([[0], [4], [8], [9], [10], [40], [44], [45], [47]])
    >>> handful.TypiClust(budget=2).fit(X).indices_.tolist()  # Where each group is densest.
    [3, 7]
    """

    def _choose(self, pool: Pool, count: int) -> Indices:
        centres = kmeans_centres(pool.X, count, pool.rng, pool.copies)
        picks = []
        for rows in filter(len, class_members(nearest(pool.X, centres)[0][:, 0])):
            rows = subsample(rows, _MOST_COMPARED)
            squares = nearest_others(pool.X[rows], max(1, min(_NEIGHBOURS, len(rows) // 2)))[1]
            picks.append(rows[lowest(squares.mean(axis=1))] if len(rows) > 1 else rows[0])
        spare = np.setdiff1d(np.arange(len(pool.X)), picks)  # For a cluster that was left empty.
        return np.concatenate([picks, spare])[:count]


class AffinityPropagation(SeededSelector):
    """Takes the exemplars of affinity propagation, bisecting its preference to meet the budget.

    Where no preference gives exactly the budget, the smallest clusters of the next size up go.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, the largest cluster's first.

    References
    ----------
    Frey et al.; we did not read the original paper. The message passing is scikit-learn's; the
    bisection is our implementation, and makes this an approximation.

    Examples
    --------
    >>> X = np.array([[0], [1], [2], [3], [4], [20], [21], [22]])
    >>> handful.AffinityPropagation(budget=2).fit(X).indices_.tolist()  # The middle of each group.
    [2, 6]
    """

    def _choose(self, pool: Pool, count: int) -> Indices:
        distances = all_squared_distances(pool.X, "Affinity propagation", copies=6)
        if count == 1:
            return np.array([lowest(distances @ pool.copies)])
        distances /= distances.max()
        # At the dearest price of an exemplar one is enough; at the cheapest, all are exemplars.
        cheap, dear = distances[distances > 0].min() / 2, distances.sum(axis=0).min()
        best, converged = np.arange(len(distances)), True
        for _ in range(_BISECTIONS):
            price = np.sqrt(cheap * dear)
            exemplars, settled = _exemplars(distances, price, pool.rng)
            if count <= len(exemplars) < len(best):
                best, converged = exemplars, settled
            if len(best) == count:
                break
            cheap, dear = (price, dear) if len(exemplars) > count else (cheap, price)
        if not converged:
            message = f"Affinity propagation had not settled after {_MAX_MESSAGES} iterations."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        sizes = np.bincount(distances[best].argmin(axis=0), pool.copies, len(best))
        return best[descending(sizes)[:count]]


def _exemplars(distances: Floats, price: float, rng: np.random.RandomState) -> tuple[Indices, bool]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Only the run that is kept matters.
        exemplars, _, n_iter = affinity_propagation(
            -distances,
            preference=-price,
            damping=0.9,
            max_iter=_MAX_MESSAGES,
            convergence_iter=30,
            return_n_iter=True,
            random_state=rng,
        )
    return np.asarray(exemplars, dtype=np.intp), n_iter < _MAX_MESSAGES
