"""Which samples are most worth labelling next."""

import numpy as np

from handful.core.ties import ascending
from handful.core.types import Floats, Indices, Mask
from handful.methods.selection.margin.selector import MarginSelector

_DOUBTFUL_PER_QUERY = 10


def worth_labelling(
    X: Floats, is_labelled: Mask, count: int, seed: int, beliefs: Floats | None = None
) -> Indices:
    """Return typical unlabelled samples; with `beliefs`, typical of those that are most in doubt.

    Asking about the most doubtful alone would ask about junk, and many times about one spot.
    """
    rows = np.flatnonzero(~is_labelled)
    if beliefs is not None and beliefs.shape[1] > 1:
        second, first = np.sort(beliefs[rows], axis=1)[:, -2:].T
        rows = np.sort(
            rows[ascending(first - second)[: max(_DOUBTFUL_PER_QUERY * count, len(rows) // 5)]]
        )
    return (
        rows[MarginSelector(count, random_state=seed).fit(X[rows]).indices_] if len(rows) else rows
    )
