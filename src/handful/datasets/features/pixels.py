"""Features that are the pixels themselves."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from PIL import Image
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from handful.core.errors import InputError
from handful.core.linear import unit_rows
from handful.core.types import Array
from handful.datasets.dataset import as_fractions

_LUMINANCE = np.array([0.299, 0.587, 0.114], dtype=np.float32)


def grey(images: Array) -> Array:
    """Return the luminance of images given as fractions."""
    return images @ _LUMINANCE if images.ndim == 4 else images


def resize(images: Array, shape: Sequence[int], *, antialias: bool = True) -> Array:
    """Return images given as fractions at a new height and width."""
    height, width = shape
    if images.shape[1:3] == (height, width):
        return images
    if images.ndim == 4:
        planes = (images[..., channel] for channel in range(3))
        return np.stack([resize(plane, shape, antialias=antialias) for plane in planes], axis=3)
    how = Image.Resampling.BILINEAR if antialias else Image.Resampling.NEAREST
    resized = np.empty((len(images), height, width), dtype=np.float32)
    for target, image in zip(resized, images.astype(np.float32), strict=True):
        smaller = Image.fromarray(image).resize((width, height), how)
        target[...] = np.asarray(smaller)
    return resized


class ImageStep(TransformerMixin, BaseEstimator, ABC):
    """Transforms each image on its own, so that nothing is fitted and nothing can leak."""

    def fit(self, X: Array, y: Any = None) -> Self:
        return self

    def transform(self, X: Array) -> Array:
        if X.ndim < 3:
            raise InputError(f"{type(self).__name__} features need images, and these are rows.")
        blocks = np.array_split(X, 1 + X.size // 2**22)
        return np.concatenate([self._transform(as_fractions(b)) for b in blocks], dtype=np.float32)

    @abstractmethod
    def _transform(self, images: Array) -> Array: ...

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags


class Pixels(ImageStep):
    """Each image as one row.

    Parameters
    ----------
    shape : (height, width) or None
        Resize to this first.
    max_pixels : int or None
        Otherwise shrink larger images to about this many pixels.
    remove_mean, unit_norm : bool
        Subtract each image's mean; scale it to length one.
    antialias : bool
        Shrink by averaging; or else by taking single pixels, as some published protocols do.
    """

    def __init__(
        self,
        shape: Sequence[int] | None = None,
        max_pixels: int | None = 1024,
        remove_mean: bool = False,
        unit_norm: bool = True,
        antialias: bool = True,
    ) -> None:
        self.shape = shape
        self.max_pixels = max_pixels
        self.remove_mean = remove_mean
        self.unit_norm = unit_norm
        self.antialias = antialias

    def _transform(self, images: Array) -> Array:
        sides = np.array(images.shape[1:3])
        scale = min(1, np.sqrt((self.max_pixels or np.inf) / sides.prod()))
        shape = self.shape or np.ceil(scale * sides).astype(int).tolist()
        images = resize(images, shape, antialias=self.antialias)
        rows = images.reshape(len(images), np.prod(images.shape[1:])).astype(np.float64)
        if self.remove_mean:
            rows -= rows.mean(axis=1, keepdims=True)
        return unit_rows(rows) if self.unit_norm else rows


class NetworkPixels(ImageStep):
    """Each image as one row that `ConvNet` can take: a square of 16 to 32 pixels, or `shape`."""

    def __init__(self, shape: Sequence[int] | None = None) -> None:
        self.shape = shape

    def shape_for(self, images: Array) -> Sequence[int]:
        """Return the height and width that these images get."""
        return self.shape or [int(np.clip(max(images.shape[1:3]), 16, 32))] * 2

    def _transform(self, images: Array) -> Array:
        images = resize(images, self.shape_for(images))
        return images.reshape(len(images), np.prod(images.shape[1:]))
