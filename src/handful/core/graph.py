"""The graph of each sample's nearest others, in about linear time, and its connected parts."""

import warnings

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import KMeans

from handful.core.checks import class_members
from handful.core.linear import subsample
from handful.core.neighbours import nearest, nearest_others, nearest_outside
from handful.core.threads import one_openmp_thread
from handful.core.types import Floats, Indices

_EXACT_ROWS = 8000
_CELL_ROWS = 300
_CELLS_PER_ROW = 6
_TRAINING_ROWS_PER_CELL = 20


def neighbour_graph(X: Floats, k: int) -> tuple[Indices, Floats]:
    """Return each row's `k` nearest others, or all that there are, and the distances to them.

    Past 8,000 rows it is an inverted file: a row is listed in its nearest few k-means cells, and
    searches the nearest one.
    """
    k = min(k, len(X) - 1)
    if len(X) <= _EXACT_ROWS:
        neighbours, squares = nearest_others(X, max(k, 1))
        return neighbours[:, :k], np.sqrt(squares[:, :k])
    n_cells = len(X) // _CELL_ROWS
    training = X[subsample(np.arange(len(X)), _TRAINING_ROWS_PER_CELL * n_cells)]
    with one_openmp_thread(), warnings.catch_warnings(action="ignore"):  # Cells may stay empty.
        cells = KMeans(n_cells, init="random", n_init=1, max_iter=5, random_state=0).fit(training)
    homes = nearest(X, cells.cluster_centers_, _CELLS_PER_ROW)[0]
    neighbours, squares = np.empty((len(X), k), np.intp), np.empty((len(X), k))
    for entries in filter(len, class_members(homes.ravel())):
        listed, turns = np.divmod(entries, _CELLS_PER_ROW)
        rows, listed = listed[turns == 0], listed if len(listed) > k else np.arange(len(X))
        found, squares[rows] = nearest_outside(X[rows], X[listed], k, rows, listed)
        neighbours[rows] = listed[found]
    return neighbours, np.sqrt(squares)


def components(n_rows: int, first: Indices, second: Indices) -> Indices:
    """Join the rows of each pair, and return for every row the first one that it is joined to."""
    links = sparse.coo_array((np.ones(len(first)), (first, second)), shape=(n_rows, n_rows))
    parts = connected_components(links, directed=False)[1]
    return np.unique(parts, return_index=True)[1][parts]
