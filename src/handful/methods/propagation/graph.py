"""The neighbourhood graph that all propagation methods share."""

import warnings
from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from sklearn.exceptions import ConvergenceWarning

from handful.core.blocks import row_blocks
from handful.core.checks import check_between
from handful.core.distances import DistancesTo
from handful.core.graph import EXACT_ROWS, neighbour_graph
from handful.core.neighbours import nearest_others
from handful.core.threads import in_parallel, single_threaded
from handful.core.types import Floats, Indices

_WEAKEST_EDGE = 1e-12
_MAX_STEPS = 5000
_COLUMNS = 8


def neighbours_in(X: Floats, k: int) -> tuple[Indices, Floats]:
    """As `nearest_others`; past 8,000 rows approximately, in about linear time."""
    if len(X) <= EXACT_ROWS:
        return nearest_others(X, k)
    neighbours, distances = neighbour_graph(X, k)
    return neighbours.astype(np.intp), np.square(distances, dtype=np.float64)


def bandwidth_of(distances: Floats) -> float:
    """Return a quarter of the mean squared distance to the last neighbour that there is."""
    farthest = np.max(distances, axis=1, where=np.isfinite(distances), initial=0)
    return float(farthest.mean()) / 4 if farthest.any() else 1.0


def check_bandwidth(bandwidth: float | str | None) -> None:
    """Refuse what `chosen_bandwidth` does not take."""
    if bandwidth not in (None, "diameter"):
        check_between('bandwidth, unless it is "diameter",', bandwidth, 0)


def chosen_bandwidth(asked: float | str | None, X: Floats, distances: Floats) -> float:
    """Return theta. For "diameter", the Gaussian's sigma is the largest distance within `X`."""
    if asked != "diameter":
        return float(asked or bandwidth_of(distances))
    to_all = DistancesTo(X)
    return 2 * max(float(to_all(X[rows]).max()) for rows in row_blocks(len(X), len(X))) or 1.0


def edge_weights(distances: Floats, bandwidth: float) -> Floats:
    """Return Gaussian weights, floored so that no sample is left without a degree."""
    return np.maximum(np.exp(-distances / bandwidth), _WEAKEST_EDGE) * np.isfinite(distances)


def adjacency(neighbours: Indices, distances: Floats, bandwidth: float) -> sparse.csr_array:
    """Return the symmetric weights W = (A + A') / 2."""
    directed = _rows_matrix(neighbours, edge_weights(distances, bandwidth), len(neighbours))
    return ((directed + directed.T) / 2).tocsr()


def shares(distances: Floats, bandwidth: float) -> Floats:
    """Return Gaussian weights that sum to one in each row, however far its nearest is."""
    weights = np.exp((distances[:, :1] - distances) / bandwidth)
    return weights / weights.sum(axis=1, keepdims=True)


def _rows_matrix(columns: Indices, values: Floats, width: int) -> sparse.csr_array:
    starts = np.arange(len(columns) + 1) * columns.shape[1]
    entries = values.ravel(), np.maximum(columns, 0).ravel(), starts
    return sparse.csr_array(entries, shape=(len(columns), width))


def solve_columns(
    system: sparse.csr_array, targets: Floats, start: Floats | None = None, tol: float = 1e-8
) -> Floats:
    """Solve a positive semi-definite system for each column, by scaled conjugate gradients."""
    scaling = 1 / np.where(system.diagonal() > 0, system.diagonal(), 1)[:, None]

    def solve(columns: slice) -> tuple[Floats, int]:
        """Several columns make one long system, so that each pass over the matrix serves all."""
        lengths = np.linalg.norm(targets[:, columns], axis=0)
        right = targets[:, columns] / np.where(lengths > 0, lengths, 1)

        def by_column(step: Callable[[Floats], Floats]) -> LinearOperator:
            return LinearOperator(
                (right.size,) * 2, lambda x: step(x.reshape(right.shape)), dtype=float
            )

        first = (
            None
            if start is None
            else np.ravel(start[:, columns] / np.where(lengths > 0, lengths, 1))
        )
        product, scaled = by_column(system.__matmul__), by_column(scaling.__mul__)
        found, unfinished = cg(
            product, right.ravel(), first, rtol=tol, maxiter=_MAX_STEPS, M=scaled
        )
        return found.reshape(right.shape) * lengths, unfinished

    groups = [slice(i, i + _COLUMNS) for i in range(0, targets.shape[1], _COLUMNS)]
    with single_threaded():
        solutions = in_parallel(solve, groups, "Spreading")
    if any(unfinished for _, unfinished in solutions):
        message = f"Conjugate gradients stopped after {_MAX_STEPS} steps."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return np.hstack([solution for solution, _ in solutions])
