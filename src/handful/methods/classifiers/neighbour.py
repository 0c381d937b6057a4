"""The nearest-neighbour classifier."""

import numpy as np

from handful.core.checks import check_count
from handful.core.distances import precision_for
from handful.core.neighbours import nearest, vote
from handful.core.types import Floats, Indices
from handful.methods.classifiers.base import Classifier


class NearestNeighbour(Classifier):
    """Euclidean nearest neighbour (NN), with the same tie rule as the selectors.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.

    References
    ----------
    A common baseline. Our implementation, written from descriptions, not from an original paper.

    Examples
    --------
    >>> model = handful.NearestNeighbour().fit([[0], [1], [10]], ["low", "low", "high"])
    >>> model.predict([[2], [8]]).tolist()
    ['low', 'high']
    """

    reads_blocks = True

    def __init__(self, n_neighbors: int = 1) -> None:
        self.n_neighbors = n_neighbors

    def _check_parameters(self) -> None:
        check_count("n_neighbors", self.n_neighbors)

    def _fit(self, X: Floats, y: Indices) -> None:
        self._samples, self._y = X, y
        # Only a large matrix is still in the precision that it came in.
        self._precision = precision_for(X) if X.dtype == np.float32 else np.float64

    def _predict(self, X: Floats) -> Indices:
        return vote(nearest(X, self._samples, self.n_neighbors, self._precision)[0], self._y)
