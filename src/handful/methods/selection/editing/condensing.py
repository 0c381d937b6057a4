"""The fast condensed nearest-neighbour rule (Angiulli's FCNN1)."""

import numpy as np

from handful.core.checks import class_members
from handful.core.distances import DistancesTo, squared_norms
from handful.core.duplicates import distinct_rows
from handful.core.linear import mean_row
from handful.core.ties import lowest
from handful.core.types import Floats, Indices, Mask
from handful.methods.selection.editing.base import EditingRule


class FCNN(EditingRule):
    """Fast condensed nearest neighbour (FCNN): grows a subset until 1-NN makes no error.

    It stops when 1-NN on the subset classifies every training sample correctly. Identical rows
    under different labels cannot all be right; one of each is kept.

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
    Angiulli's FCNN1. Our implementation, written from descriptions of the method, not from the
    original paper.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.FCNN().fit_resample(X, y)
    >>> len(X_kept) < 30, handful.NearestNeighbour().fit(X_kept, y_kept).score(X, y)
    (True, 1.0)
    """

    def _keep(self, X: Floats, y: Indices, rng: np.random.RandomState) -> Mask:
        kept = np.zeros(len(X), dtype=bool)
        to_own, to_rival = np.full((2, len(X)), np.inf)
        can_help = np.zeros(len(X), dtype=bool)
        can_help[distinct_rows(np.column_stack([X, y]))[0]] = True
        rivals = np.zeros(len(X), dtype=np.intp)
        added = np.sort([rows[_most_central(X[rows])] for rows in class_members(y)])
        while len(added):
            kept[added] = True
            for rows, distances in DistancesTo(X[added]).blocks(X):
                is_own = y[rows, None] == y[added]
                to_own[rows] = np.minimum(
                    to_own[rows], distances.min(1, where=is_own, initial=np.inf)
                )
                distances[is_own] = np.inf
                closer = distances.min(axis=1) < to_rival[rows]
                rivals[rows][closer] = added[distances[closer].argmin(axis=1)]
                to_rival[rows][closer] = distances[closer].min(axis=1)

            # A tie counts as an error, so that the subset is right under any tie rule.
            wrong = np.flatnonzero((to_rival <= to_own) & can_help & ~kept)
            wrong = wrong[np.argsort(to_rival[wrong], kind="stable")]
            added = np.sort(wrong[np.unique(rivals[wrong], return_index=True)[1]])
        return kept


def _most_central(X: Floats) -> int:
    return lowest(squared_norms(X - mean_row(X)))
