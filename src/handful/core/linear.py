"""Small pieces of linear algebra."""

import numpy as np
from scipy import linalg

from handful.core.types import Floats

_NULL_EIGENVALUE = 1e-12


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
        return positive_eigenpairs(X.T @ X)
    values, vectors = positive_eigenpairs(X @ X.T)
    return values, X.T @ (vectors / np.sqrt(values))
