"""Exact nearest neighbours in linear memory. Of equidistant samples the lower index is nearer."""

import numpy as np
from numba import njit

from handful.core.distances import DistancesTo
from handful.core.types import Floats, Indices


def nearest(queries: Floats, references: Floats, k: int = 1) -> tuple[Indices, Floats]:
    """Return each query's `k` nearest references and their squared distances, nearest first.

    Places that cannot be filled hold -1 and infinity.
    """
    return nearest_outside(queries, references, k, -np.ones(len(queries), np.intp), None)


def nearest_others(X: Floats, k: int, rows: Indices | None = None) -> tuple[Indices, Floats]:
    """Like `nearest`, for `rows` (by default all) among the rest of `X`."""
    rows = np.arange(len(X)) if rows is None else rows
    return nearest_outside(X[rows], X, k, rows, None)


def nearest_enemies(X: Floats, codes: Indices, k: int = 1) -> tuple[Indices, Floats]:
    """Like `nearest`, for each sample among the samples of other classes."""
    return nearest_outside(X, X, k, codes, codes)


def nearest_outside(
    queries: Floats,
    references: Floats,
    k: int,
    query_groups: Indices,
    reference_groups: Indices | None,
) -> tuple[Indices, Floats]:
    """Like `nearest`, skipping the references in a query's own group (by default, its row)."""
    if reference_groups is None:
        reference_groups = np.arange(len(references))
    indices = np.full((len(queries), k), -1, dtype=np.intp)
    distances = np.full((len(queries), k), np.inf)
    for rows, block in DistancesTo(references).blocks(queries):
        _keep_smallest(block, query_groups[rows], reference_groups, indices[rows], distances[rows])
    return indices, distances


@njit(cache=True)
def _keep_smallest(
    block: Floats, row_groups: Indices, column_groups: Indices, indices: Indices, smallest: Floats
) -> None:
    last = indices.shape[1] - 1
    for row in range(block.shape[0]):
        for column in range(block.shape[1]):
            value = block[row, column]
            if value < smallest[row, last] and row_groups[row] != column_groups[column]:
                place = last
                while place > 0 and smallest[row, place - 1] > value:
                    smallest[row, place] = smallest[row, place - 1]
                    indices[row, place] = indices[row, place - 1]
                    place -= 1
                smallest[row, place] = value
                indices[row, place] = column


def vote(neighbours: Indices, codes: Indices) -> Indices:
    """Return the commonest class in each row of neighbours; the nearest tied voter breaks ties.

    A row without neighbours gets -1.
    """
    voters = np.where(neighbours >= 0, codes[neighbours], -1)
    support = (voters[:, :, None] == voters[:, None, :]).sum(axis=2) * (voters >= 0)
    return voters[np.arange(len(voters)), support.argmax(axis=1)]
