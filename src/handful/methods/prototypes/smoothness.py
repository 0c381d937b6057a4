"""The width of the Parzen window that best explains a class's misclassification measures."""

from collections.abc import Callable

import numpy as np

from handful.core.linear import subsample
from handful.core.types import Floats

_MAX_VALUES = 400
_MAX_STEPS = 100
_TOLERANCE = 1e-3
# These keep single precision from overflowing, and from its slow subnormal numbers.
_FAR, _NEGLIGIBLE = 1e12, -60


def parzen_width(values: Floats, floor: float, start: float | None = None) -> float:
    """Maximise the leave-one-out likelihood of a Gaussian kernel, by EM.

    A large class is estimated on 400 of its values and scaled by the n^(-1/5) law, which keeps
    time and memory constant.
    """
    if len(values) < 2:
        return floor
    sample = values[subsample(np.arange(len(values)), _MAX_VALUES)]
    shrinkage = (len(sample) / len(values)) ** 0.2
    width = max(start / shrinkage if start else 1.06 * sample.std() * len(sample) ** -0.2, floor)
    step = em_step(sample)
    for _ in range(_MAX_STEPS):
        previous, width = width, max(step(width), floor)
        if abs(width - previous) <= _TOLERANCE * previous:
            break
    return max(width * shrinkage, floor)


def em_step(values: Floats) -> Callable[[float], float]:
    """Return the map from a width to one whose leave-one-out likelihood is no lower.

    Its exponentials would dominate training, so they are taken in single precision.
    """
    unit = float(values.std()) or 1.0
    squares = np.subtract.outer(values / unit, values / unit) ** 2
    np.fill_diagonal(squares, np.inf)
    nearest = squares.min(axis=1)
    excess = np.minimum(squares - nearest[:, None], _FAR).astype(np.float32)

    def step(width: float) -> float:
        weights = excess * np.float32(-0.5 * min(unit / width, _FAR**0.5) ** 2)
        np.exp(np.maximum(weights, _NEGLIGIBLE, out=weights), out=weights)
        means = nearest + np.einsum("ij,ij->i", weights, excess) / weights.sum(axis=1)
        return unit * float(np.sqrt(means.mean()))

    return step
