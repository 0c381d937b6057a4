"""Keeps F = (1 - alpha) (I - alpha S)^-1 Z up to date as the graph and the sources Z change."""

import numpy as np
from scipy import linalg, sparse

from handful.core.memory import require_memory
from handful.core.types import Floats, Indices
from handful.methods.propagation.graph import solve_columns

_SPARE_ROWS = 64
_SAFE_DEGREE_CHANGE = 100


class SparseDiffusion:
    """Solves by conjugate gradients, from the previous answer. Memory is linear."""

    def __init__(
        self, weights: sparse.csr_array, sources: Floats, alpha: float, tol: float = 1e-11
    ) -> None:
        self._tol, self._alpha, self.scores = tol, alpha, np.zeros((0, sources.shape[1]))
        self.regraph(weights, sources)

    def regraph(self, weights: sparse.csr_array, sources: Floats) -> None:
        """Take a graph that extends the old one."""
        scaling = sparse.diags_array(1 / np.sqrt(weights.sum(axis=1)))
        self._system = sparse.eye_array(len(sources)) - self._alpha * scaling @ weights @ scaling
        start = _padded(self.scores, sources.shape)
        self.scores = solve_columns(
            self._system.tocsr(), (1 - self._alpha) * sources, start, self._tol
        )

    def add(self, rows: Indices, amounts: Floats) -> None:
        """Add `amounts`, a row each, to the sources of distinct `rows`."""
        self.scores = _padded(self.scores, (len(self.scores), amounts.shape[1]))
        columns = np.flatnonzero(amounts.any(axis=0))
        if len(columns):
            targets = np.zeros((len(self.scores), len(columns)))
            targets[rows] = (1 - self._alpha) * amounts[:, columns]
            self.scores[:, columns] += solve_columns(self._system.tocsr(), targets, tol=self._tol)


class DenseDiffusion:
    """Holds G = (D - alpha W)^-1, and changes it by low-rank updates instead of inverting again.

    With H = G D^(1/2) Z, the scores are (1 - alpha) D^(1/2) H.
    """

    _weights: sparse.csr_array  # W
    _roots: Floats  # D^(1/2)
    _inverse: Floats  # G, with room to grow
    _loads: Floats  # D^(1/2) Z
    _potentials: Floats  # H

    def __init__(self, weights: sparse.csr_array, sources: Floats, alpha: float) -> None:
        self._alpha = alpha
        self._invert(weights, sources)

    @property
    def scores(self) -> Floats:
        return (1 - self._alpha) * self._roots[:, None] * self._potentials

    def add(self, rows: Indices, amounts: Floats) -> None:
        """Add `amounts`, a row each, to the sources of distinct `rows`."""
        size, loads = len(self._roots), self._roots[rows, None] * amounts
        self._loads = _padded(self._loads, (size, amounts.shape[1]))
        self._loads[rows] += loads
        self._potentials = _padded(self._potentials, self._loads.shape)
        self._potentials += self._inverse[rows, :size].T @ loads

    def regraph(self, weights: sparse.csr_array, sources: Floats) -> None:
        """Take a graph that extends the old one."""
        old, size, roots = len(self._roots), len(sources), np.sqrt(weights.sum(axis=1))
        self._weights.resize((size, size))
        edges = (weights - self._weights).tocsr()
        changed = np.flatnonzero(np.diff(edges.indptr))
        # When an outlier gains a close neighbour, the update would cancel most of its digits.
        is_unsafe = (
            np.abs(np.log(roots[:old] / self._roots)).max() > np.log(_SAFE_DEGREE_CHANGE) / 2
        )
        if is_unsafe or len(changed) > size / 4:
            self._invert(weights, sources)
            return

        # Newcomers start unconnected, with their final degree.
        self._make_room(size)
        self._inverse[range(old, size), range(old, size)] = 1 / roots[old:] ** 2
        before, self._roots = np.concatenate([self._roots, roots[old:]]), roots
        change = np.diag(roots[changed] ** 2 - before[changed] ** 2)
        change -= self._alpha * edges[changed].toarray()[:, changed]

        # Woodbury, scaled by the degrees so that the small system is well conditioned.
        scale = roots[changed]
        rows = self._inverse[changed] * scale[:, None]
        change /= np.outer(scale, scale)
        core = np.linalg.solve(np.eye(len(changed)) + change @ (rows[:, changed] * scale), change)
        correction = core @ rows
        linalg.blas.dgemm(
            -1, correction.T, rows.T, 1, self._inverse.T, trans_b=True, overwrite_c=True
        )
        potentials = _padded(self._potentials, sources.shape)
        potentials -= correction[:, :size].T @ (scale[:, None] * potentials[changed])

        loads = roots[:, None] * sources
        added = loads - _padded(self._loads, sources.shape)
        touched = np.flatnonzero(added.any(axis=1))
        self._potentials = potentials + self._inverse[touched, :size].T @ added[touched]
        self._weights, self._loads = weights, loads

    def _invert(self, weights: sparse.csr_array, sources: Floats) -> None:
        size = len(sources)
        require_memory(24 * size**2, f"Dense PLCP on {size:,} samples", 'Use form="sparse".')
        self._weights, self._roots = weights, np.sqrt(weights.sum(axis=1))
        system = (sparse.diags_array(self._roots**2) - self._alpha * weights).toarray(order="F")
        factor = linalg.cholesky(system, lower=True, overwrite_a=True, check_finite=False)
        lower, _ = linalg.lapack.dpotri(factor, lower=True, overwrite_c=True)
        self._inverse = np.zeros((size + _SPARE_ROWS, size + _SPARE_ROWS))
        np.add(lower, lower.T, out=self._inverse[:size, :size])
        self._inverse[range(size), range(size)] /= 2
        self._loads = self._roots[:, None] * sources
        self._potentials = self._inverse[:size, :size] @ self._loads

    def _make_room(self, size: int) -> None:
        if size > len(self._inverse):
            self._inverse = _padded(self._inverse, (size + _SPARE_ROWS, size + _SPARE_ROWS))


def _padded(array: Floats, shape: tuple[int, ...]) -> Floats:
    if array.shape == shape:
        return array
    padded = np.zeros(shape)
    padded[: array.shape[0], : array.shape[1]] = array
    return padded
