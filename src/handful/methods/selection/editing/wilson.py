"""Wilson's edited nearest neighbour."""

import numpy as np

from handful.core.neighbours import nearest_others, vote
from handful.core.types import Floats, Indices, Mask
from handful.methods.selection.editing.base import NeighbourRule


class ENN(NeighbourRule):
    """Edited nearest neighbour (ENN): deletes the samples that their neighbours outvote.

    All the samples whose neighbours vote for another class are deleted at once.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    Wilson's rule. Our implementation, written from descriptions of the method, not from the
    original paper.

    Examples
    --------
    >>> X = np.array([[0], [1], [2], [3], [4], [10], [11], [12]])
    >>> y = [0, 0, 1, 0, 0, 1, 1, 1]  # Row 2 has the wrong label.
    >>> handful.ENN().fit(X, y).indices_.tolist()
    [0, 1, 3, 4, 5, 6, 7]
    """

    def _keep(self, X: Floats, y: Indices, rng: np.random.RandomState) -> Mask:
        return vote(nearest_others(X, self.n_neighbors)[0], y) == y
