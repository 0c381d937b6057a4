"""What the selectors share that start from k-medoids and then swap picks for other samples."""

from dataclasses import dataclass

import numpy as np

from handful.core.checks import class_members
from handful.core.types import Indices
from handful.methods.selection.base import Pool
from handful.methods.selection.medoids import FEW_ROWS, find_medoids
from handful.methods.selection.samples import Samples
from handful.methods.selection.screening import ScreeningSelector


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
    reads_blocks = True

    def _choose(self, pool: Pool, count: int) -> Indices:
        n_init = 3 if len(pool.X) <= FEW_ROWS else 1
        return find_medoids(pool.X, pool.copies, count, n_init, pool.rng, FEW_ROWS)

    def _field(self, samples: Samples, quotas: Indices) -> Field:
        """Junk that just passed the screen is misclassified until it is picked, so swaps would
        seek it out, and are offered less than the start.
        """
        offered = self._offered(samples, quotas, 1 / 2)
        members = (offered[own] for own in class_members(samples.y[offered]))
        equals = samples.equals
        candidates = [
            rows[np.sort(np.unique(equals[rows], return_index=True)[1])] for rows in members
        ]
        return Field(samples.without(self.rejected_), candidates, samples.included)
