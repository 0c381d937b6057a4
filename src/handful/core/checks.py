"""Checks on what enters an estimator."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils import check_array, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from handful.core.blocks import LARGE, Blockwise, as_floats, row_blocks
from handful.core.memory import require_memory
from handful.core.types import Array, Floats, Indices

_AS_FLOATS = {"dtype": np.float64, "accept_sparse": "csr", "ensure_all_finite": False}


def check_samples(X: Any, estimator: BaseEstimator | None = None, *, reset: bool = True) -> Floats:
    """Return `X` as a dense, finite float64 matrix; `estimator` records or verifies its columns.

    For an estimator that `reads_blocks`, a large array is not copied, but becomes `Blockwise`.
    """
    names = getattr(X, "columns", None)
    is_large = isinstance(X, np.ndarray | Blockwise) and X.ndim == 2 and X.size >= LARGE
    if is_large and X.dtype.kind in "fiu" and getattr(estimator, "reads_blocks", False):
        check_samples(X[:1], estimator, reset=reset)
        for rows in row_blocks(*X.shape):
            _require_finite(X[rows], None, rows.start)
        return as_floats(X)
    if estimator is None:
        X = check_array(X, **_AS_FLOATS)
    else:
        X = validate_data(estimator, X, reset=reset, **_AS_FLOATS)
    if sparse.issparse(X):
        require_memory(
            8 * X.shape[0] * X.shape[1],
            f"Making this sparse {X.shape[0]:,} x {X.shape[1]:,} matrix dense",
            "Reduce it first, for example with sklearn.decomposition.TruncatedSVD.",
        )
        X = X.toarray()
    _require_finite(X, names)
    return np.ascontiguousarray(X)


def _require_finite(X: Array, names: Any, first_row: int = 0) -> None:
    if not np.isfinite(X).all():
        row, column = np.argwhere(~np.isfinite(X))[0]
        value = "NaN" if np.isnan(X[row, column]) else "infinity"
        name = "" if names is None else f" ({names[column]!r})"
        place = f"row {first_row + row}, column {column}{name}"
        raise ValueError(f"X holds {value} in {place}, counting from 0.")


def encode_labels(y: Any, X: Floats) -> tuple[Array, Indices]:
    """Return the classes in order of first appearance, and each sample's position among them.

    That order makes every result independent of how the classes are named.
    """
    if y is None:
        raise ValueError("This method requires y to be passed, but the target y is None.")
    y = column_or_1d(y, warn=True)
    check_consistent_length(X, y)
    if y.dtype.kind in "fO":
        missing = [row for row, label in enumerate(y.tolist()) if is_missing(label)]
        if missing:
            raise ValueError(f"y holds {y[missing[0]]}, not a label, in row {missing[0]}.")
    check_classification_targets(y)
    classes, first, y_encoded = np.unique(y, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return classes[order], np.argsort(order)[y_encoded]


def is_missing(label: object) -> bool:
    """Say whether a label is None, NaN or the like."""
    return not np.isfinite(label) if isinstance(label, float) else not np.isscalar(label)


def class_members(y: Indices) -> list[Indices]:
    """Return the ascending rows of each class."""
    return np.split(np.argsort(y, kind="stable"), np.cumsum(np.bincount(y))[:-1])


def check_count(name: str, value: Any, minimum: int = 1) -> None:
    """Refuse anything but a whole number of at least `minimum`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"{name} must be a whole number of at least {minimum}, not {value!r}.")


def check_between(name: str, value: Any, low: float, high: float = np.inf) -> None:
    """Refuse anything but a finite number above `low` and at most `high`."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and np.isfinite(value) and low < value <= high):
        limit = f" and at most {high:g}" if np.isfinite(high) else ""
        raise ValueError(f"{name} must be a number above {low:g}{limit}, not {value!r}.")


def check_choice(name: str, value: Any, choices: Collection[str]) -> None:
    """Refuse anything but one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
