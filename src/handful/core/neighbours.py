"""Exact nearest neighbours in linear memory. Of equidistant samples the lower index is nearer."""

from contextlib import nullcontext
from functools import partial

import numpy as np

from handful.core.blocks import LARGE, row_blocks
from handful.core.compiled import compiled
from handful.core.distances import central_point, squared_norms
from handful.core.threads import in_parallel, single_threaded
from handful.core.types import Floats, Indices

_TILE_ROWS = 256
_TILE_COLUMNS = 512


def nearest(
    queries: Floats, references: Floats, k: int = 1, precision: type = np.float64
) -> tuple[Indices, Floats]:
    """Return each query's `k` nearest references and their squared distances, nearest first.

    Slots that cannot be filled hold -1 and infinity.
    """
    no_groups = -np.ones(len(queries), np.intp)
    return nearest_outside(queries, references, k, no_groups, None, precision)


def nearest_others(X: Floats, k: int, rows: Indices | None = None) -> tuple[Indices, Floats]:
    """Like `nearest`, for `rows` (by default all) among the rest of `X`."""
    rows = np.arange(len(X)) if rows is None else rows
    return nearest_outside(X[rows], X, k, rows, None)


def nearest_enemies(X: Floats, y: Indices, k: int = 1) -> tuple[Indices, Floats]:
    """Like `nearest`, for each sample among the samples of other classes."""
    return nearest_outside(X, X, k, y, y)


def nearest_outside(
    queries: Floats,
    references: Floats,
    k: int,
    query_groups: Indices,
    reference_groups: Indices | None,
    precision: type = np.float64,
) -> tuple[Indices, Floats]:
    """Like `nearest`, skipping the references in a query's own group (by default, its row)."""
    groups = np.arange(len(references)) if reference_groups is None else reference_groups
    indices = np.full((len(queries), k), -1, dtype=np.intp)
    distances = np.full((len(queries), k), np.inf)
    centre = central_point(references)

    def offsets_of(X: Floats) -> Floats:
        return np.subtract(X, centre, out=np.empty(X.shape, precision), casting="same_kind")

    def search(part: Floats, norms: Floats, first: int, rows: slice) -> None:
        # Tiles stay in the cache between the product and the scan.
        offsets = offsets_of(queries[rows])
        state = squared_norms(offsets), query_groups[rows], indices[rows], distances[rows]
        offsets *= -2
        for start in range(0, len(part), _TILE_COLUMNS):
            tile = offsets @ part[start : start + _TILE_COLUMNS].T
            _keep_smallest(tile, first + start, norms[start:], groups, *state)

    tiles = [slice(i, i + _TILE_ROWS) for i in range(0, len(queries), _TILE_ROWS)]
    # Single precision has no digits to spare for the order in which BLAS's threads add.
    with nullcontext() if precision is np.float64 or len(tiles) > 1 else single_threaded():
        for rows in row_blocks(*references.shape, entries=LARGE // 2):
            part = offsets_of(references[rows])
            in_parallel(partial(search, part, squared_norms(part), rows.start), tiles)
    return indices, distances


@compiled(nogil=True)
def _keep_smallest(
    tile: Floats,
    start: int,
    norms: Floats,
    groups: Indices,
    row_norms: Floats,
    row_groups: Indices,
    indices: Indices,
    smallest: Floats,
) -> None:
    last = indices.shape[1] - 1
    for row in range(tile.shape[0]):
        bar = smallest[row, last] - row_norms[row]
        for column in range(tile.shape[1]):
            part = tile[row, column] + norms[column]
            if part < bar and row_groups[row] != groups[start + column]:
                # The rounding of `ties.snap`; a cached kernel cannot call into another file.
                bits = np.float64(max(part + row_norms[row], 0.0)).view(np.int64)
                value = np.int64((bits + (1 << 21)) & -(1 << 22)).view(np.float64)
                if value < smallest[row, last]:
                    slot = last
                    while slot > 0 and smallest[row, slot - 1] > value:
                        smallest[row, slot] = smallest[row, slot - 1]
                        indices[row, slot] = indices[row, slot - 1]
                        slot -= 1
                    smallest[row, slot], indices[row, slot] = value, start + column
                    bar = smallest[row, last] - row_norms[row]


def vote(neighbours: Indices, y: Indices) -> Indices:
    """Return the commonest class in each row of neighbours; the nearest tied voter breaks ties.

    A row without neighbours gets -1.
    """
    voters = np.where(neighbours >= 0, y[neighbours], -1)
    support = (voters[:, :, None] == voters[:, None, :]).sum(axis=2) * (voters >= 0)
    return voters[np.arange(len(voters)), support.argmax(axis=1)]
