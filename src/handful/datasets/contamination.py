"""Contaminates a share of a training set. Test data is never touched."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from handful.core.checks import class_members
from handful.core.neighbours import nearest_others
from handful.core.types import Array, Indices, Mask

_BURST = 5
_JITTER = 0.03


@dataclass(frozen=True)
class Contamination:
    """Which samples are outliers now, everyone's encoded labels, and any corrupted samples."""

    is_outlier: Mask
    y: Indices
    samples: Array | None = None


def contaminate(
    samples: Array,
    y: Indices,
    level: float,
    rng: np.random.RandomState,
    kind: str | Callable[[Array, np.random.RandomState], Array] = "labels",
) -> Contamination:
    """Spoil the share `level` of the samples: by a function, or in the way that `kind` names.

    "labels" gives any other class, "similar_labels" the class with the nearest mean, and
    "near_copies" makes bursts of about five.
    """
    is_outlier, n_classes = rng.permutation(len(samples)) < round(level * len(samples)), y.max() + 1
    if not is_outlier.any():
        return Contamination(is_outlier, y)
    if callable(kind):
        return Contamination(is_outlier, y, kind(samples[is_outlier], rng))
    if kind == "near_copies":
        return _in_bursts(samples, y, is_outlier, rng)
    if kind == "similar_labels":
        return Contamination(is_outlier, np.where(is_outlier, _most_similar(samples, y)[y], y))
    return Contamination(
        is_outlier, (y + is_outlier * rng.randint(1, n_classes, len(y))) % n_classes
    )


def _most_similar(samples: Array, y: Indices) -> Indices:
    rows = samples.reshape(len(samples), -1).astype(np.float64)
    if samples.ndim == 2:  # Columns may have units of their own, and gaps.
        rows = np.nan_to_num((rows - np.nanmean(rows, axis=0)) / (np.nanstd(rows, axis=0) + 1e-300))
    classes, rivals = np.unique(y), np.arange(y.max() + 1)
    means = np.stack([rows[y == label].mean(axis=0) for label in classes])
    rivals[classes] = classes[nearest_others(means, 1)[0][:, 0]]
    return rivals


def _in_bursts(
    samples: Array, y: Indices, is_outlier: Mask, rng: np.random.RandomState
) -> Contamination:
    is_outlier = is_outlier & (np.bincount(y, is_outlier)[y] > 1)
    rows = np.flatnonzero(is_outlier)
    originals = rows.copy()
    for own in filter(len, class_members(y[rows])):
        for burst in np.array_split(own, max(1, len(own) // _BURST)):
            originals[burst] = rows[burst[0]]
    noise = _JITTER * np.nanstd(samples, axis=0) * rng.standard_normal(samples[rows].shape)
    copies = samples[originals] + noise
    if samples.dtype == np.uint8:
        copies = copies.round().clip(0, 255)
    return Contamination(is_outlier, y, copies.astype(samples.dtype))
