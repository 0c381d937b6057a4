"""The graph of each sample's nearest others, in about linear time, and its connected parts."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from handful.core.blocks import take_rows
from handful.core.cells import equal_cells
from handful.core.checks import class_members
from handful.core.distances import precision_for
from handful.core.linear import subsample
from handful.core.neighbours import nearest, nearest_outside
from handful.core.threads import in_parallel
from handful.core.types import Array, Floats, Indices

EXACT_ROWS = 8000
_CELL_ROWS = 300
_CELLS_PER_ROW = 6
_TRAINING_ROWS_PER_CELL = 40
_STEPS = 4
_MOST_WORK = 1.5  # Of that in equal cells.


def neighbour_graph(X: Floats, k: int) -> tuple[Array, Array]:
    """Return each row's `k` nearest others, or all that there are, and the distances to them.

    Past 8,000 rows it is an inverted file: a row is listed in its nearest few cells, and searches
    the nearest one. The result is then in 32 bits.
    """
    k, everything, precision = min(k, len(X) - 1), np.arange(len(X)), precision_for(X)
    if len(X) <= EXACT_ROWS:
        neighbours, squares = nearest_outside(X, X, max(k, 1), everything, None, precision)
        return neighbours[:, :k], np.sqrt(squares[:, :k])
    homes = nearest(X, _centres(X, precision), _CELLS_PER_ROW, precision)[0]
    neighbours, distances = np.empty((len(X), k), np.int32), np.empty((len(X), k), np.float32)

    def search(entries: Indices) -> None:
        listed, turns = np.divmod(entries, _CELLS_PER_ROW)
        rows, listed = listed[turns == 0], listed if len(listed) > k else everything
        found, squares = nearest_outside(
            take_rows(X, rows), take_rows(X, listed), k, rows, listed, precision
        )
        neighbours[rows], distances[rows] = listed[found], np.sqrt(squares)

    in_parallel(search, list(filter(len, class_members(homes.ravel()))), "Finding neighbours")
    return neighbours, distances


def _centres(X: Floats, precision: type) -> Floats:
    """Start from equal cells, and take steps of k-means while the cells stay about equal."""
    count = len(X) // _CELL_ROWS
    # The mean of a small cell is astray, and those that stray least would draw the most rows.
    cells = equal_cells(X, subsample(np.arange(len(X)), 4 * _TRAINING_ROWS_PER_CELL * count), count)
    rows = subsample(np.arange(len(X)), _TRAINING_ROWS_PER_CELL * count)
    sample = take_rows(X, rows)
    centres = kept = np.array([X[cell].mean(axis=0) for cell in cells])
    for _ in range(_STEPS):
        owners = nearest(sample, centres, 1, precision)[0][:, 0]
        if np.square(np.bincount(owners)).sum() > _MOST_WORK * len(rows) ** 2 / count:
            break
        means = [sample[own].mean(axis=0) for own in class_members(owners) if len(own)]
        kept, centres = centres, np.array(means)
    return kept


def components(n_rows: int, first: Indices, second: Indices) -> Indices:
    """Join the rows of each pair, and return for every row the first one that it is joined to."""
    links = sparse.coo_array((np.ones(len(first)), (first, second)), shape=(n_rows, n_rows))
    parts = connected_components(links, directed=False)[1]
    return np.unique(parts, return_index=True)[1][parts]
