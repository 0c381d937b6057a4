"""The controls: selectors that do not look at the samples."""

import numpy as np

from handful.core.types import Indices
from handful.methods.selection.base import BudgetedSelector, Pool, Samples, SeededSelector, Selector


class RandomSelector(SeededSelector):
    """Draws from each class at random, never the same row of values twice."""

    def _choose(self, pool: Pool, count: int) -> Indices:
        # Exponential keys draw without replacement in proportion to the copies, and a larger
        # budget then extends a smaller one.
        return np.argsort(pool.rng.exponential(size=len(pool.X)) / pool.copies)[:count]


class UniformSelector(BudgetedSelector):
    """Takes evenly spaced rows, as one would skim a video."""

    def _choose(self, pool: Pool, count: int) -> Indices:
        return ((np.arange(count) + 0.5) * len(pool.X) / count).astype(np.intp)


class AllData(Selector):
    """Keeps every row: the accuracy that a selection is measured against."""

    def _select(self, samples: Samples) -> Indices:
        return np.arange(len(samples.X))
