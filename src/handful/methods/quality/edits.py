"""Finds rows of a table that were copied and then had one cell changed."""

import numpy as np
from scipy.stats import false_discovery_control

from handful.core.types import Floats, Indices

_MOST_COLUMNS = 64
_WITNESSES = 3
_FALSE_DISCOVERIES = 0.05


def edited_copies(X: Floats) -> tuple[Indices, Indices]:
    """Pair the rows that agree in all columns but one, on values too rare for a coincidence.

    Only the three rarest values count toward that, since columns may depend on each other.
    """
    n_rows, n_columns = X.shape
    if not _WITNESSES < n_columns <= _MOST_COLUMNS:  # Among more, one cell is a small distance.
        return np.empty(0, np.intp), np.empty(0, np.intp)
    codes = np.column_stack([np.unique(column, return_inverse=True)[1] for column in X[:].T])
    counts = np.column_stack([np.bincount(column)[column] for column in codes.T])
    keys = np.random.RandomState(0).randint(2**63, size=n_columns, dtype=np.uint64)
    terms = codes.astype(np.uint64) * keys
    sums, chances, partners = terms.sum(axis=1), np.ones(n_rows), np.arange(n_rows)
    for column in range(n_columns):
        _, first, groups, sizes = np.unique(
            sums - terms[:, column], return_index=True, return_inverse=True, return_counts=True
        )
        rows = np.flatnonzero(sizes[groups] > 1)
        others = np.delete(counts[rows], column, axis=1) - sizes[groups[rows], None] + 1
        chance = n_rows * (np.sort(others, axis=1)[:, :_WITNESSES] / n_rows).prod(axis=1)
        is_surer = chance < chances[rows]
        chances[rows[is_surer]], partners[rows[is_surer]] = (
            chance[is_surer],
            first[groups[rows]][is_surer],
        )
    is_sure = false_discovery_control(chances) <= _FALSE_DISCOVERIES
    rows = np.flatnonzero(is_sure & (partners != np.arange(n_rows)))
    return rows, partners[rows]
