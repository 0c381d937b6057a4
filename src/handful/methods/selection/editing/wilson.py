"""Wilson's edited nearest neighbour."""

import numpy as np

from handful.core.neighbours import nearest_others, vote
from handful.core.types import Floats, Indices, Mask
from handful.methods.selection.editing.base import NeighbourRule


class ENN(NeighbourRule):
    """Deletes, all at once, the samples whose neighbours vote for another class."""

    def _keep(self, X: Floats, y: Indices, rng: np.random.RandomState) -> Mask:
        return vote(nearest_others(X, self.n_neighbors)[0], y) == y
