"""How well a set of samples can code a sample: the SMRS coding with equal weights."""

import numpy as np

from handful.core.blocks import row_blocks
from handful.core.distances import squared_norms
from handful.core.linear import centred_axes
from handful.core.types import Floats, Indices


def coding_residuals(X: Floats, dictionary: Indices, strength: float) -> Floats:
    """Return each row's distance from its affine ridge code on the `dictionary` rows.

    A row of the dictionary is coded by the others, so that it cannot explain itself. The ridge is
    `strength` times the dictionary's mean eigenvalue.
    """
    centre, spectrum, axes = centred_axes(X[dictionary])
    ridge = strength * spectrum.sum() / min(len(dictionary), X.shape[1]) + 1e-300
    shrinkage = spectrum / (spectrum + ridge)
    squares, leverages = np.empty(len(X)), np.empty(len(X))
    for rows in row_blocks(*X.shape, entries=2**18):
        offsets = X[rows] - centre
        energies = np.square(offsets @ axes)
        squares[rows] = squared_norms(offsets) - energies @ (shrinkage * (2 - shrinkage))
        leverages[rows] = energies @ (1 / (spectrum + ridge)) + 1 / len(dictionary)
    residuals = np.sqrt(np.maximum(squares, 0))
    residuals[dictionary] /= np.maximum(1 - leverages[dictionary], 1e-12)
    return residuals
