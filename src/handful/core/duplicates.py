"""Finding identical rows."""

import numpy as np

from handful.core.types import Floats, Indices


def first_copies(X: Floats) -> Indices:
    """Return, for each row, the index of the first row that equals it."""
    # Adding zero turns -0.0 into 0.0, so that equal rows have equal bytes.
    rows = np.ascontiguousarray(X + 0.0).view(np.dtype((np.void, X.itemsize * X.shape[1])))
    _, first, inverse = np.unique(rows.ravel(), return_index=True, return_inverse=True)
    return first[inverse]


def distinct_rows(X: Floats) -> tuple[Indices, Indices]:
    """Return the first index of each distinct row, ascending, and its number of copies."""
    return np.unique(first_copies(X), return_counts=True)
