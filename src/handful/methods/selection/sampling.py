"""The controls: selectors that do not look at the samples."""

import numpy as np

from handful.core.types import Indices
from handful.methods.selection.base import BudgetedSelector, Pool, SeededSelector, Selector
from handful.methods.selection.samples import Samples


class RandomSelector(SeededSelector):
    """Draws from each class at random, never the same row of values twice.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that they were picked.

    References
    ----------
    Stratified random sampling, the usual control. Our implementation.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.RandomSelector(budget=0.1).fit_resample(X, y)
    >>> np.bincount(y_kept).tolist()
    [5, 5, 5]
    """

    def _choose(self, pool: Pool, count: int) -> Indices:
        return draw_at_random(pool, count)


def draw_at_random(pool: Pool, count: int) -> Indices:
    """Draw without replacement in proportion to the copies. A larger count extends a smaller."""
    return np.argsort(pool.rng.exponential(size=len(pool.X)) / pool.copies)[:count]


class UniformSelector(BudgetedSelector):
    """Takes evenly spaced rows, as one would skim a video.

    Repeated rows count once.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    A common control, from no particular paper. Our implementation.

    Examples
    --------
    >>> frames = np.arange(90).reshape(-1, 1)
    >>> handful.UniformSelector(budget=3).fit(frames).indices_.tolist()
    [15, 45, 75]
    """

    def _choose(self, pool: Pool, count: int) -> Indices:
        return ((np.arange(count) + 0.5) * len(pool.X) / count).astype(np.intp)


class AllData(Selector):
    """Keeps every row: the accuracy that a selection is measured against.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    A common control, from no particular paper. Our implementation.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.AllData().fit_resample(X, y)
    >>> np.bincount(y_kept).tolist()
    [50, 50, 50]
    """

    def _select(self, samples: Samples) -> Indices:
        return np.arange(len(samples.X))
