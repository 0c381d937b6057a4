"""Large matrices that are worked on a block of rows at a time, and never copied whole."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, cast

import numpy as np

from handful.core.memory import require_memory
from handful.core.types import Array, Floats, Indices

LARGE = 2**24  # Values: 134 MB in double precision.
_BLOCK_ENTRIES = 2**21
_MIN_BLOCK_ROWS = 64

Step = Callable[[Floats], Floats]


def row_blocks(n_rows: int, n_columns: int, *, entries: int = _BLOCK_ENTRIES) -> Iterator[slice]:
    """Cut the rows of a matrix into slices of about so many entries, by default 16 MB."""
    step = max(_MIN_BLOCK_ROWS, entries // max(n_columns, 1))
    return (slice(start, min(start + step, n_rows)) for start in range(0, n_rows, step))


class Blockwise:
    """Some rows of a stored array, after steps that treat each row alone.

    Indexing it by rows computes those in double precision, so code that reads blocks, or the
    columns' moments, cannot tell it from `Floats`. Other code gets it whole, as precise as stored.
    """

    ndim = 2

    def __init__(
        self, stored: Array, rows: Indices | None = None, steps: tuple[Step, ...] = ()
    ) -> None:
        self._stored, self._rows, self._steps = stored, rows, steps
        self.dtype = np.result_type(stored.dtype, np.float32)
        self.shape = len(stored if rows is None else rows), self[:1].shape[1]
        self.size = self.shape[0] * self.shape[1]

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: Any) -> Floats:
        if isinstance(rows, tuple):
            raise TypeError("A blockwise matrix is indexed by rows alone.")
        block = np.asarray(self._stored[rows if self._rows is None else self._rows[rows]], float)
        for step in self._steps:
            block = step(block)
        return block

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        dtype = np.dtype(dtype or self.dtype)
        task = f"A copy of these {self.shape[0]:,} x {self.shape[1]:,} values"
        require_memory(dtype.itemsize * self.size, task, "Use a part of them.")
        whole = np.empty(self.shape, dtype)
        for rows in row_blocks(*self.shape):
            whole[rows] = self[rows]
        return whole

    def take(self, rows: Indices) -> "Blockwise":
        return Blockwise(
            self._stored, rows if self._rows is None else self._rows[rows], self._steps
        )

    def then(self, step: Step) -> "Blockwise":
        return Blockwise(self._stored, self._rows, (*self._steps, step))

    def mean(self, axis: int) -> Floats:
        return self._moments[0]

    def var(self, axis: int) -> Floats:
        return self._moments[1]

    @cached_property
    def _moments(self) -> tuple[Floats, Floats]:
        first, sums, squares = self[0], 0, 0
        for rows in row_blocks(*self.shape, entries=2**16):
            offsets = self[rows] - first
            sums, squares = (
                sums + offsets.sum(axis=0),
                squares + np.einsum("ij,ij->j", offsets, offsets),
            )
        return first + sums / len(self), np.maximum(
            squares / len(self) - (sums / len(self)) ** 2, 0
        )


def as_floats(X: Any) -> Floats:
    """Return a matrix in double precision: an array, or `Blockwise` if it is large."""
    if X.size < LARGE:
        return np.asarray(X, dtype=np.float64)
    return cast(Floats, X if isinstance(X, Blockwise) else Blockwise(X))


def take_rows(X: Floats, rows: Indices) -> Floats:
    """Return `X[rows]`, without a copy if that is all of `X` in order, or much of a `Blockwise`."""
    if len(rows) == len(X) and (np.diff(rows) == 1).all():
        return X
    if isinstance(X, Blockwise) and len(rows) * X.shape[1] >= LARGE:
        return X.take(rows)
    return X[rows]


def rowwise(step: Step, X: Floats) -> Floats:
    """Apply a function that treats each row alone, and leaves its input as it is."""
    return as_floats(X.then(step)) if isinstance(X, Blockwise) else step(X)


def column_bounds(X: Floats) -> tuple[Floats, Floats]:
    """Return each column's lowest and highest value."""
    blocks = (X[rows] for rows in row_blocks(*X.shape, entries=2**16))
    lows, highs = zip(*((block.min(axis=0), block.max(axis=0)) for block in blocks), strict=True)
    return np.min(lows, axis=0), np.max(highs, axis=0)


def for_estimator(estimator: Any, X: Floats) -> Array:
    """Give an array to any estimator that does not say that it `reads_blocks`."""
    return X if getattr(estimator, "reads_blocks", False) else np.asarray(X)
