"""Contaminates a share of a training set. Test data is never touched."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from handful.core.types import Array, Indices, Mask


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
    corrupt: Callable[[Array, np.random.RandomState], Array] | None = None,
) -> Contamination:
    """Pass the share `level` of the samples through `corrupt`, or else give them another class."""
    is_outlier = rng.permutation(len(samples)) < round(level * len(samples))
    if corrupt and is_outlier.any():
        return Contamination(is_outlier, y, corrupt(samples[is_outlier], rng))
    n_classes = y.max() + 1
    return Contamination(
        is_outlier, (y + is_outlier * rng.randint(1, n_classes, len(y))) % n_classes
    )
