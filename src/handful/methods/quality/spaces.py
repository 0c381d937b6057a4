"""The features as the detectors compare them."""

import numpy as np

from handful.core.blocks import column_bounds, row_blocks, rowwise
from handful.core.linear import leading_components, subsample
from handful.core.types import Floats, Mask

_DIMENSIONS = 384
_MANY_ROWS = 20_000
_PROBES = 256


def is_two_valued(X: Floats) -> Mask:
    """Mark the yes-or-no columns, and the constant ones."""

    def has_two(columns: Floats, low: Floats, high: Floats) -> Mask:
        return ((columns == low) | (columns == high)).all(axis=0)

    probes = X[subsample(np.arange(len(X)), _PROBES)]  # These rule most columns out.
    is_flag = has_two(probes, *column_bounds(probes))
    if is_flag.any():
        columns = columns_of(X, is_flag.copy())
        bounds, blocks = column_bounds(columns), row_blocks(*columns.shape)
        is_flag[is_flag] = np.all([has_two(columns[rows], *bounds) for rows in blocks], axis=0)
    return is_flag


def columns_of(X: Floats, is_wanted: Mask) -> Floats:
    return rowwise(lambda rows: rows.compress(is_wanted, axis=-1), X)


def measurements(X: Floats) -> Floats:
    """Leave out the yes-or-no columns, unless that is all: a rare category is no distance."""
    is_flag = is_two_valued(X)
    return columns_of(X, ~is_flag) if is_flag.any() and not is_flag.all() else flags_levelled(X)


def flags_levelled(X: Floats) -> Floats:
    """Let a yes-or-no column part its rows by two standard deviations, however rare a value is."""
    if not (is_flag := is_two_valued(X)).any():
        return X
    flags, scales = columns_of(X, is_flag), np.ones(X.shape[1])
    low, high = column_bounds(flags)
    levelled = 2 * np.sqrt(flags.var(axis=0)) / np.where(high > low, high - low, 1)
    scales[is_flag] = np.where(high > low, levelled, 1)
    return rowwise(lambda rows: rows * scales, X) if (high > low).any() else X


def narrowed(X: Floats) -> Floats:
    """Bound the cost of a distance."""
    return leading_components(X, _DIMENSIONS)


def main_axes(X: Floats) -> Floats:
    """Likewise; but for many rows, further where that loses little. Copies need more detail."""
    return leading_components(X, _DIMENSIONS, (128,) if len(X) > _MANY_ROWS else ())
