"""What the selectors share that start from k-medoids and then swap picks for other samples."""

from dataclasses import dataclass

import numpy as np

from handful.core.checks import class_members
from handful.core.duplicates import distinct_rows
from handful.core.types import Indices
from handful.methods.selection.base import Pool
from handful.methods.selection.medoids import find_medoids
from handful.methods.selection.samples import Samples
from handful.methods.selection.screening import ScreeningSelector

_START_SAMPLES = 2000


@dataclass(frozen=True)
class Field:
    """The rows that a search may use.

    Attributes
    ----------
    scored : the rows in its loss. Rejected ones would pull picks toward the junk.
    candidates : for each class, the distinct rows that may be swapped in
    fixed : the picks that must stay
    """

    scored: Indices
    candidates: list[Indices]
    fixed: Indices


class SwappingSelector(ScreeningSelector):
    """Its `_fill` starts from the medoids that this class's gives."""

    _is_thread_safe = True

    def _choose(self, pool: Pool, count: int) -> Indices:
        limit = max(_START_SAMPLES, 2 * count)
        rows = np.sort(pool.rng.permutation(len(pool.X))[:limit])
        return rows[find_medoids(pool.X[rows], pool.copies[rows], count, 3, pool.rng)]

    def _field(self, samples: Samples, quotas: Indices) -> Field:
        """Junk that just passed the screen is misclassified until it is picked, so swaps would
        seek it out, and are offered less than the start.
        """
        offered = self._offered(samples, quotas, 1 / 2)
        members = (offered[own] for own in class_members(samples.y[offered]))
        candidates = [rows[distinct_rows(samples.X[rows])[0]] for rows in members]
        return Field(samples.without(self.rejected_), candidates, samples.included)
