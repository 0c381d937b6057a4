"""What the rules that choose their own size share."""

from abc import abstractmethod

import numpy as np

from handful.core.checks import check_count
from handful.core.types import Floats, Indices, Mask, Seed
from handful.methods.selection.base import Selector
from handful.methods.selection.samples import Samples


class EditingRule(Selector):
    """Keeps the samples that a rule marks, in row order. A subclass implements `_keep`.

    The rows are shuffled first, so that ties do not favour the classes at the top of a file.
    Data with a single class has no boundary to edit, and is kept whole.
    """

    _needs_labels = True

    def __init__(self, random_state: Seed = 0) -> None:
        self.random_state = random_state

    def _select(self, samples: Samples) -> Indices:
        order = samples.rng.permutation(len(samples.X))
        if not samples.y.any():
            return np.sort(order)
        return np.sort(order[self._keep(samples.X[order], samples.y[order], samples.rng)])

    @abstractmethod
    def _keep(self, X: Floats, y: Indices, rng: np.random.RandomState) -> Mask | Indices: ...


class NeighbourRule(EditingRule):
    """An editing rule in which `n_neighbors` neighbours vote."""

    def __init__(self, n_neighbors: int = 3, random_state: Seed = 0) -> None:
        self.n_neighbors = n_neighbors
        self.random_state = random_state

    def _check_parameters(self) -> None:
        check_count("n_neighbors", self.n_neighbors)
