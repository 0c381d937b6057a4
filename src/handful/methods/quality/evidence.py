"""Three kinds of evidence against a sample, on one scale: 3 is suspicious, as 3 sigma is.

Each costs time and memory linear in the number of samples. The rows are distinct within a class.
"""

import numpy as np

from handful.core.checks import class_members
from handful.core.distances import row_blocks, squared_norms
from handful.core.linear import mean_row, subsample, take_rows
from handful.core.neighbours import nearest_outside
from handful.core.types import Floats, Indices
from handful.methods.quality.ridge import coding_residuals

_MIN_CLASS_SIZE = 5
_MIN_NOISE_FEATURES = 50
_POOLED_ATOMS = 5000
_CLASS_ATOMS = 1000
_VOTERS = 10
_TINY = 1e-300


def distance_evidence(X: Floats, y: Indices) -> Floats:
    """How far each sample lies from its class's mean, for that class.

    The scale comes from the ninth decile, so that a broad tail (the dark images of a face) counts
    as part of the class and only what is both far and rare stands out.
    """
    return _standardise(_distances_to_class_mean(X, y), y, quantile=0.9, sigmas=1.28)


def noise_evidence(X: Floats, y: Indices) -> Floats:
    """How much of each sample's departure from its class no other sample, of any class, codes."""
    if X.shape[1] < _MIN_NOISE_FEATURES:  # Few features are spanned in full, noise and all.
        return np.full(len(X), -np.inf)
    atoms = subsample(np.arange(len(X)), _POOLED_ATOMS)
    mean_eigenvalue = X[atoms].var(axis=0).sum() * len(atoms) / min(len(atoms), X.shape[1])
    residuals = coding_residuals(X, atoms, 0.1 * mean_eigenvalue + _TINY)
    departures = _distances_to_class_mean(X, y)
    shares = residuals / np.maximum(departures, _TINY)
    # A sample next to its class's mean has a high share of nearly nothing.
    return np.minimum(0.8 * _standardise(shares, y), 2 * _standardise(residuals, y))


def label_evidence(X: Floats, y: Indices) -> Floats:
    """How much better another class codes each sample than its own does."""
    members = class_members(y)
    ridge = np.median([X[rows].var(axis=0).sum() for rows in members]) + _TINY
    own, rival = np.empty(len(X)), np.full(len(X), np.inf)
    for rows in members:
        residuals = coding_residuals(X, subsample(rows, _CLASS_ATOMS), ridge) + _TINY
        own[rows], residuals[rows] = residuals[rows], np.inf
        np.minimum(rival, residuals, out=rival)
    excess = np.log(own) - np.log(rival)

    # A small class codes its own samples poorly, and neighbours of the same class vouch for a
    # sample: both raise the excess that is needed.
    sizes = np.bincount(y)[y]
    needed = 0.1 + 4 / sizes
    doubted = np.flatnonzero(excess > 0)
    voters = np.concatenate([subsample(rows, _CLASS_ATOMS) for rows in members])
    neighbours, _ = nearest_outside(X[doubted], X[voters], _VOTERS, doubted, voters)
    allies = ((y[voters[neighbours]] == y[doubted, None]) & (neighbours >= 0)).sum(axis=1)
    needed[doubted] += 0.2 * np.maximum(allies - 1, 0)

    # Where a class rarely wins even its own samples, losing says nothing about one of them.
    recognised = np.bincount(y, excess < 0)[y] >= sizes / 4
    return np.where(recognised & (sizes >= _MIN_CLASS_SIZE), 3 * excess / needed, -np.inf)


def _distances_to_class_mean(X: Floats, y: Indices) -> Floats:
    distances = np.empty(len(X))
    for rows in class_members(y):
        own = take_rows(X, rows)
        centre = mean_row(own)
        for block in row_blocks(*own.shape, entries=2**16):
            distances[rows[block]] = np.sqrt(squared_norms(own[block] - centre))
    return distances


def _standardise(
    values: Floats, y: Indices, quantile: float | None = None, sigmas: float = 0.6745
) -> Floats:
    """Return robust z-scores within each class, scaled by the MAD or else by a quantile."""
    scores = np.full(len(values), -np.inf)
    for rows in class_members(y):
        if len(rows) >= _MIN_CLASS_SIZE:
            median = np.median(values[rows])
            excess = values[rows] - median
            spread = np.median(np.abs(excess)) if quantile is None else _quantile(excess, quantile)
            scores[rows] = excess / max(spread / sigmas, 0.1 * median, _TINY)
    return scores


def _quantile(values: Floats, quantile: float) -> float:
    # Rounding down keeps the single outlier of a small class out of its own scale.
    return float(np.quantile(values, quantile, method="lower"))
