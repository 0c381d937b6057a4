"""The nearest-neighbour classifier."""

from handful.core.checks import check_count
from handful.core.neighbours import nearest, vote
from handful.core.types import Floats, Indices
from handful.methods.classifiers.base import Classifier


class NearestNeighbour(Classifier):
    """Euclidean nearest neighbour, with the same tie rule as the selectors.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    """

    def __init__(self, n_neighbors: int = 1) -> None:
        self.n_neighbors = n_neighbors

    def _check_parameters(self) -> None:
        check_count("n_neighbors", self.n_neighbors)

    def _fit(self, X: Floats, y: Indices) -> None:
        self._samples, self._y = X, y

    def _predict(self, X: Floats) -> Indices:
        return vote(nearest(X, self._samples, self.n_neighbors)[0], self._y)
