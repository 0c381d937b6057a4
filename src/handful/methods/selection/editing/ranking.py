"""Rules that start from how typical each sample is of its class. Both are approximations."""

import numpy as np

from handful.core.checks import check_between, class_members
from handful.core.distances import DistancesTo
from handful.core.neighbours import nearest
from handful.core.ties import ascending, descending
from handful.core.types import Floats, Indices, Mask, Seed
from handful.methods.selection.editing.base import EditingRule


class ISR(EditingRule):
    """Instance selection based on ranking (ISR): keeps typical samples that raise accuracy.

    It starts from each class's most typical sample, visits the rest from the most typical down, and
    keeps those that raise 1-NN accuracy. Typicality is the mean similarity, `1 - d / max d`, to a
    sample's class over that to the others.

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
    >>> X = np.array([[0], [1], [3], [10], [12], [13]])
    >>> X_kept, y_kept = handful.ISR().fit_resample(X, [0, 0, 0, 1, 1, 1])
    >>> y_kept  # One sample per class is enough here.
    [0, 1]
    """

    def _keep(self, X: Floats, y: Indices, rng: np.random.RandomState) -> Mask:
        to_own, to_others, diameter = _mean_distances(X, y)
        order = descending((diameter - to_own) / np.maximum(diameter - to_others, 1e-12 * diameter))
        starts = order[np.unique(y[order], return_index=True)[1]]
        kept = np.isin(np.arange(len(X)), starts)
        indices, gaps = nearest(X, X[starts])
        correct, gaps = y[starts[indices[:, 0]]] == y, gaps[:, 0]
        for rows, block in DistancesTo(X).blocks(X[order]):
            for sample, distances in zip(order[rows], block, strict=True):
                won = np.flatnonzero(distances < gaps)
                now_correct = y[won] == y[sample]
                if now_correct.sum() > correct[won].sum():
                    kept[sample], correct[won], gaps[won] = True, now_correct, distances[won]
        return kept


class PSR(EditingRule):
    """Prototype selection by relevance (PSR): keeps central samples and border ones.

    It keeps each class's most central samples, and their nearest sample in every other class.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    share : float
        The share of each class that counts as relevant, rounded up.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    Our approximation, written from descriptions of the method, not from the original paper.

    Examples
    --------
    >>> X = np.array([[0], [2], [3], [4], [7], [10], [13], [14], [15], [17]])
    >>> y = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1]
    >>> handful.PSR(share=0.2).fit(X, y).indices_.tolist()  # Two centres and the border.
    [2, 4, 5, 7]
    """

    def __init__(self, share: float = 0.3, random_state: Seed = 0) -> None:
        self.share = share
        self.random_state = random_state

    def _check_parameters(self) -> None:
        check_between("share", self.share, 0, 1)

    def _keep(self, X: Floats, y: Indices, rng: np.random.RandomState) -> Indices:
        to_own, _, _ = _mean_distances(X, y)
        members = class_members(y)
        relevant = np.concatenate(
            [
                rows[ascending(to_own[rows])[: int(np.ceil(self.share * len(rows)))]]
                for rows in members
            ]
        )
        borders = [
            rows[nearest(X[relevant[y[relevant] != class_id]], X[rows])[0][:, 0]]
            for class_id, rows in enumerate(members)
        ]
        return np.unique(np.concatenate([relevant, *borders]))


def _mean_distances(X: Floats, y: Indices) -> tuple[Floats, Floats, float]:
    """Return each sample's mean distance to its class and to the others, and the largest one."""
    own, total, diameter = np.empty(len(X)), np.empty(len(X)), 0.0
    for rows, block in DistancesTo(X).blocks(X):
        np.sqrt(block, out=block)
        np.fill_diagonal(block[:, rows], 0)
        own[rows] = block.sum(axis=1, where=y[rows, None] == y)
        total[rows], diameter = block.sum(axis=1), max(diameter, block.max())
    sizes = np.bincount(y)[y]
    return own / np.maximum(sizes - 1, 1), (total - own) / (len(X) - sizes), diameter or 1.0
