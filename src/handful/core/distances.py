"""Squared Euclidean distances, in blocks or all at once."""

from collections.abc import Iterator

import numpy as np

from handful.core.blocks import row_blocks
from handful.core.memory import require_memory
from handful.core.ties import snap
from handful.core.types import Floats

_WIDE, _TALL = 32, 2000
_PROBES = 200
_RESOLUTION = 1e-3  # Of the squared length: ten thousand roundings of single precision.


def squared_norms(X: Floats) -> Floats:
    """Return each row's squared length."""
    return np.einsum("ij,ij->i", X, X)


def central_point(X: Floats) -> Floats:
    """Return a point to measure from: |a|^2 - 2ab + |b|^2 cancels far from the origin.

    A median ignores wild samples, and keeps whole numbers exact.
    """
    return np.median(X[:: max(1, len(X) // 16)], axis=0) if len(X) else np.zeros(X.shape[1])


def precision_for(X: Floats) -> type:
    """Return single precision where it halves long work, and still tells neighbours apart."""
    if X.shape[1] < _WIDE or len(X) < _TALL:
        return np.float64
    probes = X[:: len(X) // _PROBES]
    squares = squared_distances(probes, probes)
    lengths = squared_norms(probes - central_point(X))
    gaps = squares.min(axis=1, where=squares > 1e-12 * lengths[:, None], initial=np.inf)
    is_in_range = np.median(lengths) > 1e-20 and lengths.max() < 1e20
    return (
        np.float32 if is_in_range and (gaps > _RESOLUTION * lengths).mean() > 0.95 else np.float64
    )


class DistancesTo:
    """Measures squared distances to fixed references; in double precision, by the tie rule."""

    def __init__(self, references: Floats, precision: type = np.float64) -> None:
        self._centre, self._precision = central_point(references), precision
        self._references = self._extended(references, 1, norm_at=-2)

    def _extended(self, X: Floats, factor: int, norm_at: int) -> Floats:
        """Two more columns let one product add both squared lengths."""
        extended = np.ones((len(X), X.shape[1] + 2), self._precision)
        offsets = np.subtract(X, self._centre, out=extended[:, :-2], casting="same_kind")
        extended[:, norm_at] = squared_norms(offsets)
        offsets *= factor
        return extended

    def __call__(self, queries: Floats) -> Floats:
        """Return a row for each query and a column for each reference."""
        distances = self._extended(queries, -2, norm_at=-1) @ self._references.T
        np.maximum(distances, 0, out=distances)
        return snap(distances) if self._precision is np.float64 else distances

    def blocks(self, queries: Floats) -> Iterator[tuple[slice, Floats]]:
        """Yield the same matrix a slice of queries at a time."""
        for rows in row_blocks(len(queries), max(self._references.shape)):
            yield rows, self(queries[rows])


def squared_distances(queries: Floats, references: Floats) -> Floats:
    """Return a row for each query and a column for each reference."""
    return DistancesTo(references)(queries)


def all_squared_distances(X: Floats, method: str, *, copies: int = 1) -> Floats:
    """Return the n by n matrix, or refuse if `method` cannot hold `copies` of it."""
    require_memory(
        8 * copies * len(X) ** 2,
        f"{method} on {len(X):,} samples",
        "KMedoids, MarginSelector and DSMRS need memory linear in the number of samples.",
    )
    distances = squared_distances(X, X)
    np.fill_diagonal(distances, 0)
    return distances


def mean_squared_distance(X: Floats) -> float:
    """Return the mean over all ordered pairs of rows, in linear time."""
    return float(2 * X.var(axis=0).sum())
