"""Hand-made image descriptors, from scikit-image."""

import numpy as np
from skimage.feature import hog, local_binary_pattern

from handful.core.linear import unit_rows
from handful.core.types import Array
from handful.datasets.features.pixels import ImageStep, grey

_LBP_NEIGHBOURS = 8
_LBP_PATTERNS = 59


class HOG(ImageStep):
    """Histograms of oriented gradients on a grid of `cells` by `cells`, at unit length."""

    def __init__(self, cells: int = 4, orientations: int = 9) -> None:
        self.cells = cells
        self.orientations = orientations

    def _transform(self, images: Array) -> Array:
        cell = [max(1, side // self.cells) for side in images.shape[1:3]]
        rows = [hog(image, self.orientations, cell, (2, 2)) for image in grey(images)]
        return unit_rows(np.array(rows))


class LBP(ImageStep):
    """Square-rooted histograms of uniform local binary patterns on a grid, at unit length."""

    def __init__(self, cells: int = 4, radius: float = 1.0) -> None:
        self.cells = cells
        self.radius = radius

    def _transform(self, images: Array) -> Array:
        down, across = (np.arange(side) * self.cells // side for side in images.shape[1:3])
        first_bins = (down[:, None] * self.cells + across) * _LBP_PATTERNS
        rows = []
        for image in np.round(255 * grey(images)).astype(np.uint8):
            patterns = local_binary_pattern(image, _LBP_NEIGHBOURS, self.radius, "nri_uniform")
            bins = (first_bins + patterns.astype(np.intp)).ravel()
            rows.append(np.bincount(bins, minlength=self.cells**2 * _LBP_PATTERNS))
        return unit_rows(np.sqrt(rows))
