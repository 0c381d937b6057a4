"""Ways to damage images."""

import numpy as np

from handful.core.types import Array
from handful.datasets.dataset import as_fractions
from handful.datasets.features.pixels import grey, resize

_CORRUPTED_PIXELS = 0.3
_OCCLUDED_SIDE = 0.5


def corrupt_images(images: Array, rng: np.random.RandomState, kind: str, foreign: Array) -> Array:
    """Return damaged copies.

    "pixels" replaces 30% of an image's pixels by uniform noise. "foreign" replaces it by one of
    the `foreign` images, and "occlusion" hides a quarter of it behind one.
    """
    images, (height, width) = images.copy(), images.shape[1:3]
    if kind == "pixels":
        is_noise = rng.random_sample((len(images), height, width)) < _CORRUPTED_PIXELS
        images[is_noise] = _like(rng.random_sample(images[is_noise].shape), images)
    elif kind == "foreign":
        images = _strangers(foreign, (height, width), images, rng)
    else:
        rows, columns = (max(1, round(_OCCLUDED_SIDE * side)) for side in (height, width))
        patches = _strangers(foreign, (rows, columns), images, rng)
        for image, patch in zip(images, patches, strict=True):
            top, left = rng.randint(height - rows + 1), rng.randint(width - columns + 1)
            image[top : top + rows, left : left + columns] = patch
    return images


def _strangers(
    foreign: Array, shape: tuple[int, int], like: Array, rng: np.random.RandomState
) -> Array:
    """Draw a foreign image for each of `like`, in its colours and type."""
    count = len(like)
    images = as_fractions(foreign[rng.choice(len(foreign), count, replace=count > len(foreign))])
    if like.ndim == 3:
        images = grey(images)
    elif images.ndim == 3:
        images = np.repeat(images[..., None], 3, axis=3)
    return _like(resize(images, shape), like)


def _like(fractions: Array, like: Array) -> Array:
    return (np.round(255 * fractions) if like.dtype == np.uint8 else fractions).astype(like.dtype)
