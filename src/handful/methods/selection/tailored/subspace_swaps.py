"""Swaps picks while that lowers a smoothed count of the errors of nearest subspace.

The loss is Margin's, with p and q a sample's squared residuals from the span of its own class's
picks and of the nearest other's. A candidate c takes (x . c)^2 / |c|^2 off each residual, where
both are projected away from the class's other picks.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from handful.core.distances import squared_norms
from handful.core.folds import cap
from handful.core.linear import unit_rows
from handful.core.types import Array, Indices
from handful.methods.selection.samples import Samples
from handful.methods.selection.swapping import Field

_CANDIDATES = 100
_TINY = 1e-6
_RIDGE = 1e-4


def subspace_sweeps(
    samples: Samples,
    field: Field,
    picks: Indices,
    sharpnesses: Iterable[float],
    weights: Array,
    n_rows: int,
) -> Iterator[Indices]:
    """Yield the picks after a visit to all of them at each sharpness."""
    picks, rng = picks.copy(), samples.rng

    def points(rows: Indices) -> Array:
        return unit_rows(samples.X[rows]).astype(np.float32)

    for sharpness in sharpnesses:
        rows = cap(field.scored, samples.y, n_rows, rng)
        X, y, weight = points(rows), samples.y[rows], weights[rows].astype(np.float32)
        lengths, labelled = squared_norms(X), (y, np.arange(len(y)))
        spans = (_basis(points(picks[samples.y[picks] == c])) for c in range(len(field.candidates)))
        residuals = np.array([lengths - squared_norms(X @ basis) for basis in spans]).clip(0)
        for class_id in rng.permutation(len(residuals)):
            slots = np.flatnonzero(samples.y[picks] == class_id)
            free = rng.permutation(np.setdiff1d(field.candidates[class_id], picks))
            offered = np.concatenate([picks[slots], free[:_CANDIDATES]])
            offers, held, is_own = points(offered), np.arange(len(slots)), y == class_id
            rivals, own, products = residuals.copy(), residuals[labelled], offers @ X.T
            rivals[labelled] = rivals[class_id] = np.inf
            rival = rivals.min(axis=0)
            for slot in np.flatnonzero(~np.isin(picks[slots], field.fixed)):
                basis = _basis(offers[rest := np.delete(held, slot)])
                inside, offers_inside = X @ basis, offers @ basis
                outside = (
                    np.maximum(squared_norms(offers) - squared_norms(offers_inside), 0) + _RIDGE
                )
                taken = (products - offers_inside @ inside.T) ** 2 / outside[:, None]
                after = np.maximum(lengths - squared_norms(inside) - taken, 0)
                p = np.where(is_own, after, own)
                q = np.where(is_own, rival, np.minimum(rival, after))
                losses = np.tanh(sharpness / 2 * (p - q) / (p + q + _TINY)) @ weight
                losses[rest] = np.inf
                held[slot] = losses.argmin()
                residuals[class_id] = after[held[slot]]
            picks[slots] = offered[held]
        yield picks.copy()


def _basis(points: Array) -> Array:
    """Return axes of the span. Those along which the points hardly differ fade to nothing."""
    _, values, axes = np.linalg.svd(points, full_matrices=False)
    return axes.T * (values / np.sqrt(values**2 + _RIDGE))
