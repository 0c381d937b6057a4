"""The features as the detectors compare them."""

import numpy as np

from handful.core.linear import leading_components
from handful.core.types import Floats, Mask

_DIMENSIONS = 384


def is_two_valued(X: Floats) -> Mask:
    """Mark the yes-or-no columns, and the constant ones."""
    return ((X.min(axis=0) == X) | (X.max(axis=0) == X)).all(axis=0)


def measurements(X: Floats) -> Floats:
    """Leave out the yes-or-no columns, unless that is all: a rare category is no distance."""
    is_flag = is_two_valued(X)
    return X[:, ~is_flag] if is_flag.any() and not is_flag.all() else flags_levelled(X)


def flags_levelled(X: Floats) -> Floats:
    """Let a yes-or-no column part its rows by two standard deviations, however rare a value is."""
    is_flag = is_two_valued(X) & (np.ptp(X, axis=0) > 0)
    if not is_flag.any():
        return X
    scales = np.ones(X.shape[1])
    scales[is_flag] = 2 * X[:, is_flag].std(axis=0) / np.ptp(X[:, is_flag], axis=0)
    return X * scales


def narrowed(X: Floats) -> Floats:
    """Bound the cost of a distance."""
    return leading_components(X, _DIMENSIONS)
