"""Evidence that a sample is an outlier, on one scale: 3 is suspicious, as 3 sigma is.

Each kind costs time and memory about linear in the number of samples. The rows are distinct.
"""

import numpy as np
from scipy import stats

from handful.core.blocks import row_blocks, take_rows
from handful.core.checks import class_members
from handful.core.distances import squared_norms
from handful.core.linear import mean_row, subsample
from handful.core.types import Floats, Indices
from handful.methods.quality.ridge import coding_residuals

_LEAST_CLASS_SIZE = 5
_LEAST_NOISE_FEATURES = 50
_POOLED_ATOMS = 5000
_CLASS_ATOMS = 1000
_TAIL = 0.85
_POOLED_WEIGHT = 20
_SPREADS = (0.05, 0.45)
_ALLOWANCE = 0.5  # Real tails are heavier than a log-normal's.
_TINY = 1e-300


def distance_evidence(X: Floats, y: Indices) -> Floats:
    """How far each sample lies from its class's mean, for that class."""
    return _beyond_the_tail(_distances_to_class_mean(X, y), y)


def residual_evidence(X: Floats, y: Indices) -> Floats:
    """How much is left of each sample when the others of its class code it."""
    residuals = np.zeros(len(X))
    for rows in class_members(y):
        if len(rows) >= _LEAST_CLASS_SIZE:
            atoms = subsample(np.arange(len(rows)), _CLASS_ATOMS)
            residuals[rows] = coding_residuals(take_rows(X, rows), atoms, 1)
    return _beyond_the_tail(residuals, y)


def noise_evidence(X: Floats, y: Indices) -> Floats:
    """How much of each sample's departure from its class no other sample, of any class, codes."""
    if X.shape[1] < _LEAST_NOISE_FEATURES:  # Few features are spanned in full, noise and all.
        return np.full(len(X), -np.inf)
    residuals = coding_residuals(X, subsample(np.arange(len(X)), _POOLED_ATOMS), 0.1)
    shares = residuals / np.maximum(_distances_to_class_mean(X, y), _TINY)
    # A sample next to its class's mean has a high share of nearly nothing.
    return np.minimum(0.7 * _beyond_the_bulk(shares, y), 2 * _beyond_the_bulk(residuals, y))


def _distances_to_class_mean(X: Floats, y: Indices) -> Floats:
    distances = np.empty(len(X))
    for rows in class_members(y):
        own = take_rows(X, rows)
        centre = mean_row(own)
        for block in row_blocks(*own.shape, entries=2**16):
            distances[rows[block]] = np.sqrt(squared_norms(own[block] - centre))
    return distances


def _beyond_the_tail(lengths: Floats, y: Indices) -> Floats:
    """Return z-scores of the lengths' logarithms within each class, scaled by its upper tail.

    A broad tail, such as the dark images of a face, thus belongs to the class. Small classes
    borrow from the others' spread, and a cap keeps many gross outliers from hiding each other.
    """
    classes = [rows for rows in class_members(y) if len(rows) >= _LEAST_CLASS_SIZE]
    scores = np.full(len(y), -np.inf)
    for rows in classes:
        scores[rows] = np.log((lengths[rows] + _TINY) / (np.median(lengths[rows]) + _TINY))

    def spread(rows: Indices) -> float:
        # Rounding down keeps the single outlier of a small class out of its own scale.
        return np.quantile(scores[rows], _TAIL, method="lower") / stats.norm.ppf(_TAIL)

    pooled = spread(np.concatenate(classes)) if classes else 0
    for rows in classes:
        blend = np.average([spread(rows), pooled], weights=[len(rows), _POOLED_WEIGHT])
        scores[rows] /= np.clip(blend, *_SPREADS)
    return scores - _ALLOWANCE


def _beyond_the_bulk(values: Floats, y: Indices) -> Floats:
    """Return z-scores within each class, by the median absolute deviation."""
    scores = np.full(len(values), -np.inf)
    for rows in class_members(y):
        if len(rows) >= _LEAST_CLASS_SIZE:
            median = np.median(values[rows])
            spread = stats.median_abs_deviation(values[rows], scale="normal")
            scores[rows] = (values[rows] - median) / max(spread, 0.1 * median, _TINY)
    return scores
