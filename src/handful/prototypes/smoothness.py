"""The width of the Parzen window that best explains a class's misclassification measures."""

import numpy as np

from handful.core.linear import spaced
from handful.core.types import Floats

_MAX_VALUES = 400
_MAX_STEPS = 100
_TOLERANCE = 1e-3


def parzen_width(values: Floats, floor: float, start: float | None = None) -> float:
    """Maximise the leave-one-out likelihood of a Gaussian kernel, by EM.

    A large class is estimated on 400 of its values and scaled by the n^(-1/5) law, which keeps
    time and memory constant.
    """
    if len(values) < 2:
        return floor
    sample = values[spaced(np.arange(len(values)), _MAX_VALUES)]
    shrinkage = (len(sample) / len(values)) ** 0.2
    width = max(start / shrinkage if start else 1.06 * sample.std() * len(sample) ** -0.2, floor)
    for _ in range(_MAX_STEPS):
        previous, width = width, max(em_step(sample, width), floor)
        if abs(width - previous) <= _TOLERANCE * previous:
            break
    return max(width * shrinkage, floor)


def em_step(values: Floats, width: float) -> float:
    """Return a width whose leave-one-out likelihood is no lower."""
    squares = np.subtract.outer(values, values) ** 2
    np.fill_diagonal(squares, np.inf)
    weights = np.exp((squares.min(axis=1, keepdims=True) - squares) / (2 * width**2))
    np.fill_diagonal(squares, 0)
    return float(np.sqrt(np.mean(np.einsum("ij,ij->i", weights, squares) / weights.sum(axis=1))))
