"""Spoils a share of a training set. Test data is never touched."""

from dataclasses import dataclass

import numpy as np

from handful.core.errors import InputError
from handful.core.types import Array, Indices, Mask
from handful.datasets.dataset import as_fractions
from handful.datasets.features.pixels import grey, resize

_CORRUPTED_PIXELS = 0.3
_OCCLUDED_SIDE = 0.5


@dataclass(frozen=True)
class Contamination:
    """Which samples are spoiled, everyone's class codes, and the spoiled ones if they changed."""

    is_outlier: Mask
    codes: Indices
    samples: Array | None = None


def contaminate(
    samples: Array,
    codes: Indices,
    kind: str,
    level: float,
    rng: np.random.RandomState,
    foreign: Array | None = None,
) -> Contamination:
    """Spoil the share `level` of the samples.

    "labels" gives each another class at random. "pixels" replaces 30% of its pixels by uniform
    noise. "foreign" replaces it by one of the `foreign` images, and "occlusion" hides a quarter
    of it behind one.
    """
    is_outlier = rng.permutation(len(samples)) < round(level * len(samples))
    spoiled = samples[is_outlier]
    if kind == "labels" or not is_outlier.any():
        n_classes = codes.max() + 1
        shifts = is_outlier * rng.randint(1, n_classes, len(codes))
        return Contamination(is_outlier, (codes + shifts) % n_classes)
    if samples.ndim < 3:
        raise InputError(f"Contamination by {kind!r} needs images; a table can only have 'labels'.")

    height, width = samples.shape[1:3]
    if kind == "pixels":
        hit = rng.random_sample((len(spoiled), height, width)) < _CORRUPTED_PIXELS
        spoiled[hit] = _like(rng.random_sample(spoiled[hit].shape), samples)
    elif kind == "foreign":
        spoiled = _strangers(foreign, len(spoiled), (height, width), samples, rng)
    else:
        rows, columns = (max(1, round(_OCCLUDED_SIDE * side)) for side in (height, width))
        patches = _strangers(foreign, len(spoiled), (rows, columns), samples, rng)
        for image, patch in zip(spoiled, patches, strict=True):
            top, left = rng.randint(height - rows + 1), rng.randint(width - columns + 1)
            image[top : top + rows, left : left + columns] = patch
    return Contamination(is_outlier, codes, spoiled)


def _strangers(
    foreign: Array | None,
    count: int,
    shape: tuple[int, int],
    samples: Array,
    rng: np.random.RandomState,
) -> Array:
    if foreign is None or foreign.ndim < 3:
        raise InputError("Foreign images and occlusion need a dataset of images as `foreign`.")
    images = as_fractions(foreign[rng.choice(len(foreign), count, replace=count > len(foreign))])
    if samples.ndim == 3:
        images = grey(images)
    elif images.ndim == 3:
        images = np.repeat(images[..., None], 3, axis=3)
    return _like(resize(images, shape), samples)


def _like(fractions: Array, samples: Array) -> Array:
    return (np.round(255 * fractions) if samples.dtype == np.uint8 else fractions).astype(
        samples.dtype
    )
