"""Rules that keep the samples near the class boundaries. Both are approximations."""

import numpy as np

from handful.core.centres import kmeans_centres
from handful.core.checks import check_between, check_count, class_members
from handful.core.neighbours import nearest, nearest_enemies
from handful.core.ties import descending
from handful.core.types import Floats, Indices, Seed
from handful.methods.selection.editing.base import EditingRule


class ClusterBoundary(EditingRule):
    """Clusters each class, and keeps from a cluster the samples nearest the opposing centres.

    A class of n samples gets `ceil(sqrt(n))` k-means clusters. A centre opposes the nearest cluster
    of each other class; a cluster that no centre opposes gives no sample.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    Described by Dornaika and Kamal Aldine, 2015, in their review of earlier methods. Our
    approximation, not written from the original paper; the details left open are our choice.

    Examples
    --------
    >>> X = np.array([[0], [2], [3], [4], [7], [10], [13], [14], [15], [17]])
    >>> y = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1]
    >>> handful.ClusterBoundary().fit(X, y).indices_.tolist()  # The two at the boundary.
    [4, 5]
    """

    def _keep(self, X: Floats, y: Indices, rng: np.random.RandomState) -> Indices:
        members = class_members(y)
        centres = [kmeans_centres(X[r], int(np.ceil(np.sqrt(len(r)))), rng) for r in members]
        kept = []
        for class_id, rows in enumerate(members):
            opponents = np.concatenate(centres[:class_id] + centres[class_id + 1 :])
            opposed = nearest(opponents, centres[class_id])[0][:, 0]
            clusters = nearest(X[rows], centres[class_id])[0][:, 0]
            for cluster in np.intersect1d(opposed, clusters):
                inside = rows[clusters == cluster]
                kept.append(inside[nearest(opponents[opposed == cluster], X[inside])[0][:, 0]])
        return np.unique(np.concatenate(kept))


class CBD(EditingRule):
    """Concept boundary detection (CBD): keeps the samples that their enemies find nearest.

    An enemy is a sample of another class.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    share : float
        The share of each class to keep, rounded up.
    n_neighbors : int
        How many of its nearest enemies each sample votes for.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    Described by Dornaika and Kamal Aldine, 2015, in their review of earlier methods. Our
    approximation, not written from the original paper; the details left open are our choice.

    Examples
    --------
    >>> X = np.array([[0], [2], [3], [4], [7], [10], [13], [14], [15], [17]])
    >>> y = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1]
    >>> handful.CBD(share=0.4).fit(X, y).indices_.tolist()  # Those nearest the boundary.
    [3, 4, 5, 6]
    """

    def __init__(self, share: float = 0.2, n_neighbors: int = 100, random_state: Seed = 0) -> None:
        self.share = share
        self.n_neighbors = n_neighbors
        self.random_state = random_state

    def _check_parameters(self) -> None:
        check_between("share", self.share, 0, 1)
        check_count("n_neighbors", self.n_neighbors)

    def _keep(self, X: Floats, y: Indices, rng: np.random.RandomState) -> Indices:
        enemies, distances = nearest_enemies(X, y, self.n_neighbors)
        excess = (distances - distances[:, :1])[enemies >= 0]
        enemies = enemies[enemies >= 0]
        votes = np.bincount(enemies, np.exp(-excess / (excess.mean() or 1)), len(X))
        scores = votes / np.maximum(np.bincount(enemies, minlength=len(X)), 1)
        return np.concatenate(
            [
                rows[descending(scores[rows])[: int(np.ceil(self.share * len(rows)))]]
                for rows in class_members(y)
            ]
        )
