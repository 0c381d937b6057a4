"""DSA's augmentation, as DC-BENCH trains with it: one kind of change for each batch.

Every image draws its own amount. The images are standardised, so what is left empty is 0.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional


def augmented(images: Tensor) -> Tensor:
    """Change a batch (n, channels, height, width) in one of `CHANGES`."""
    return CHANGES[int(torch.randint(len(CHANGES), ()))](images)


def _uniform(images: Tensor, low: float, high: float) -> Tensor:
    return images.new_empty(len(images), 1, 1, 1).uniform_(low, high)


def recolour(images: Tensor) -> Tensor:
    """Vary brightness, saturation and contrast."""
    images = images + _uniform(images, -0.5, 0.5)
    images = images.mean(1, keepdim=True).lerp(images, _uniform(images, 0, 2))
    return images.mean((1, 2, 3), keepdim=True).lerp(images, _uniform(images, 0.5, 1.5))


def flip(images: Tensor) -> Tensor:
    return torch.where(_uniform(images, 0, 1) < 0.5, images.flip(3), images)


def cut_out(images: Tensor) -> Tensor:
    """Blank a box of half the height and width, around any pixel."""
    bands = []
    for side in images.shape[2:]:
        size = (side + 1) // 2
        first = _uniform(images, 0, side + 1 - size % 2).floor() - size // 2
        places = torch.arange(side) - first
        bands.append((places >= 0) & (places < size))
    return images.masked_fill(bands[0].mT & bands[1], 0)


def shift(images: Tensor) -> Tensor:
    """Move by whole pixels, up to an eighth of each side."""
    maps = _identities(images)
    for axis, side in enumerate(reversed(images.shape[2:])):
        most = int(side / 8 + 0.5)
        maps[:, axis, 2] = 2 / side * _uniform(images, -most, most + 1).floor().flatten()
    return _warped(images, maps)


def stretch(images: Tensor) -> Tensor:
    maps = _identities(images)
    for axis in range(2):
        maps[:, axis, axis] = _uniform(images, 1 / 1.2, 1.2).flatten()
    return _warped(images, maps)


def turn(images: Tensor) -> Tensor:
    angles, maps = math.radians(15) * _uniform(images, -1, 1).flatten(), _identities(images)
    maps[:, 0, 0] = maps[:, 1, 1] = angles.cos()
    maps[:, 0, 1], maps[:, 1, 0] = -angles.sin(), angles.sin()
    return _warped(images, maps)


def _identities(images: Tensor) -> Tensor:
    return torch.eye(2, 3).repeat(len(images), 1, 1)


def _warped(images: Tensor, maps: Tensor) -> Tensor:
    grid = functional.affine_grid(maps, list(images.shape), align_corners=False)
    return functional.grid_sample(images, grid, align_corners=False)


CHANGES = (recolour, shift, cut_out, flip, stretch, turn)
