"""Squared Euclidean distances, in blocks or all at once."""

from collections.abc import Iterator

import numpy as np

from handful.core.memory import require_memory
from handful.core.ties import snap
from handful.core.types import Floats

_BLOCK_ENTRIES = 2**21
_MIN_BLOCK_ROWS = 64


def row_blocks(n_rows: int, n_columns: int, *, entries: int = _BLOCK_ENTRIES) -> Iterator[slice]:
    """Cut the rows of a matrix into slices of about so many entries, by default 16 MB."""
    step = max(_MIN_BLOCK_ROWS, entries // max(n_columns, 1))
    return (slice(start, min(start + step, n_rows)) for start in range(0, n_rows, step))


def squared_norms(X: Floats) -> Floats:
    """Return each row's squared length."""
    return np.einsum("ij,ij->i", X, X)


def central_point(X: Floats) -> Floats:
    """Return a point to measure from: |a|^2 - 2ab + |b|^2 cancels far from the origin.

    A median ignores wild samples, and keeps whole numbers exact.
    """
    return np.median(X[:: max(1, len(X) // 16)], axis=0) if len(X) else np.zeros(X.shape[1])


class DistancesTo:
    """Measures squared distances to fixed references, rounded by the tie rule."""

    def __init__(self, references: Floats) -> None:
        self._centre = central_point(references)
        self._references = references - self._centre
        self._norms = squared_norms(self._references)

    def __call__(self, queries: Floats) -> Floats:
        """Return a row for each query and a column for each reference."""
        queries = queries - self._centre
        distances = (-2 * queries) @ self._references.T
        distances += self._norms
        distances += squared_norms(queries)[:, None]
        return snap(np.maximum(distances, 0, out=distances))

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
        "MarginSelector and DSMRS need memory linear in the number of samples.",
    )
    distances = squared_distances(X, X)
    np.fill_diagonal(distances, 0)
    return distances


def mean_squared_distance(X: Floats) -> float:
    """Return the mean over all ordered pairs of rows, in linear time."""
    return float(2 * X.var(axis=0).sum())
