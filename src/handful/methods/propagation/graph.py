"""The neighbourhood graph that all propagation methods share."""

import warnings

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg
from sklearn.exceptions import ConvergenceWarning

from handful.core.threads import in_parallel
from handful.core.types import Floats, Indices

_WEAKEST_EDGE = 1e-12
_MAX_STEPS = 5000


def bandwidth_of(distances: Floats) -> float:
    """Return a quarter of the mean squared distance to the last neighbour that there is."""
    farthest = np.max(distances, axis=1, where=np.isfinite(distances), initial=0)
    return float(farthest.mean()) / 4 if farthest.any() else 1.0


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
    scaling = sparse.diags_array(1 / np.where(system.diagonal() > 0, system.diagonal(), 1))

    def solve(column: int) -> tuple[Floats, int]:
        first = None if start is None else start[:, column]
        return cg(system, targets[:, column], first, rtol=tol, maxiter=_MAX_STEPS, M=scaling)

    solutions = in_parallel(solve, range(targets.shape[1]))
    if any(unfinished for _, unfinished in solutions):
        message = f"Conjugate gradients stopped after {_MAX_STEPS} steps."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return np.column_stack([solution for solution, _ in solutions])
