"""Rules that keep the samples near the class boundaries. Both are approximations."""

import numpy as np

from handful.core.centres import kmeans_centres
from handful.core.checks import check_between, check_count, class_members
from handful.core.neighbours import nearest, nearest_enemies
from handful.core.ties import descending
from handful.core.types import Floats, Indices, Seed
from handful.methods.selection.editing.base import EditingRule


class ClusterBoundary(EditingRule):
    """Clusters each class, and keeps from each cluster the sample nearest an opposing centre.

    A class of n samples gets ceil(sqrt(n)) k-means clusters. A centre opposes the nearest cluster
    of each other class.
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
    """Concept boundary detection: keeps the samples that their enemies find nearest.

    Parameters
    ----------
    share : float
        The share of each class to keep.
    n_neighbors : int
        How many of its nearest enemies each sample votes for.
    random_state : int, RandomState or None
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
