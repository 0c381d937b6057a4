"""Small pieces of linear algebra."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from scipy import linalg

from handful.core.blocks import Blockwise, as_floats, row_blocks
from handful.core.types import Floats, Indices

_NULL_EIGENVALUE = 1e-12
_AXIS_SAMPLES = 5000


def unit_rows(X: Floats) -> Floats:
    """Scale each row to length one; an all-zero row stays zero."""
    norms = np.linalg.norm(X, axis=1, keepdims=True)
    return X / np.where(norms > 0, norms, 1)


def positive_eigenpairs(gram: Floats) -> tuple[Floats, Floats]:
    """Return a Gram matrix's non-null eigenvalues, largest first, and their vectors as columns."""
    values, vectors = linalg.eigh(gram, driver="evd", check_finite=False)
    kept = np.flatnonzero(values > _NULL_EIGENVALUE * max(values[-1], 0))[::-1]
    return values[kept], vectors[:, kept]


def principal_axes(X: Floats) -> tuple[Floats, Floats]:
    """Return the non-null eigenvalues of X'X, largest first, and their unit axes as columns.

    Only the smaller of X'X and XX' is formed.
    """
    if X.shape[0] > X.shape[1]:
        grams = (block.T @ block for block in map(X.__getitem__, row_blocks(*X.shape)))
        return positive_eigenpairs(reduce(np.add, grams))
    X = X[:]
    values, vectors = positive_eigenpairs(X @ X.T)
    return values, X.T @ (vectors / np.sqrt(values))


def mean_row(X: Floats) -> Floats:
    """Return the mean of the rows, exactly equal to any column that is constant."""
    return X[0] + sum(
        (X[rows] - X[0]).sum(axis=0) for rows in row_blocks(*X.shape, entries=2**16)
    ) / len(X)


def centred_axes(X: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the mean row, and `principal_axes` of X less that, without copying a tall X."""
    centre = mean_row(X)
    if X.shape[0] <= X.shape[1]:
        return centre, *principal_axes(X[:] - centre)
    gram = np.zeros((X.shape[1], X.shape[1]))
    for rows in row_blocks(*X.shape):
        offsets = X[rows] - centre
        gram += offsets.T @ offsets
    return centre, *positive_eigenpairs(gram)


def subsample(rows: Indices, limit: int) -> Indices:
    """Return at most `limit` of `rows`, evenly spread: a sample that needs no seed."""
    return rows if len(rows) <= limit else rows[np.arange(limit) * len(rows) // limit]


def leading_components(X: Floats, n_components: int, or_fewer: Sequence[int] = ()) -> Floats:
    """Project wide data onto its leading principal axes; return narrow data as it is.

    The first count in `or_fewer` that keeps nine tenths of the variance is taken instead.
    """
    if X.shape[1] <= min([n_components, *or_fewer]):
        return X
    centre, spectrum, axes = centred_axes(X[subsample(np.arange(len(X)), _AXIS_SAMPLES)])
    enough = (count for count in or_fewer if spectrum[:count].sum() >= 0.9 * spectrum.sum())
    count = next(enough, n_components)
    if X.shape[1] <= count or len(spectrum) == 0:
        return X
    axes = axes[:, :count]
    is_large = isinstance(X, Blockwise)
    scores = np.empty((len(X), axes.shape[1]), np.float32 if is_large else np.float64)
    for rows in row_blocks(*X.shape):
        scores[rows] = (X[rows] - centre) @ axes
    return as_floats(scores) if is_large else scores


def plane(X: Floats) -> Floats:
    """Return two columns to draw the rows by: their leading principal components."""
    scores = leading_components(X, 2)[:, :2]
    return np.pad(scores, ((0, 0), (0, 2 - scores.shape[1])))
