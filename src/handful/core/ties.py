"""The tie rule: values that agree to about nine digits are equal, and the lower index wins.

Rounding noise differs between processors and thread counts, and must not decide a pick.
"""

import numpy as np

from handful.core.types import Array, Floats, Indices

_DROPPED_BITS = 22


def snap(values: Array) -> Floats:
    """Round to 31 significant bits, in place if `values` is a contiguous float64 array."""
    snapped = np.ascontiguousarray(values, dtype=np.float64)
    bits = snapped.view(np.int64)
    bits += 1 << (_DROPPED_BITS - 1)
    bits &= -(1 << _DROPPED_BITS)
    return snapped


def ascending(values: Array) -> Indices:
    """Return the order of `values`, smallest first."""
    return np.argsort(snap(np.array(values, dtype=np.float64)), kind="stable")


def descending(values: Array) -> Indices:
    """Return the order of `values`, largest first."""
    return ascending(-np.asarray(values, dtype=np.float64))


def lowest(values: Array) -> int:
    """Return the position of the smallest value."""
    return int(np.argmin(snap(np.array(values, dtype=np.float64))))


def highest(values: Array) -> int:
    """Return the position of the largest value."""
    return lowest(-np.asarray(values, dtype=np.float64))
