"""Explicit Gaussian-kernel features, so that the linear solver can solve the kernel problem."""

import numpy as np

from handful.core.distances import DistancesTo, mean_squared_distance
from handful.core.linear import positive_eigenpairs, subsample
from handful.core.memory import require_memory
from handful.core.types import Floats

_SHARPNESS = 4.0
_LANDMARKS = 500


def kernel_features(X: Floats, count: int) -> Floats:
    """Return rows whose inner products are exp(-4 d^2 / mean d^2).

    They are exact up to 500 samples, or twice `count`; beyond that they are Nystroem's.
    """
    gamma = _SHARPNESS / mean_squared_distance(X)
    landmarks = X[subsample(np.arange(len(X)), max(_LANDMARKS, 2 * count))]
    require_memory(
        8 * len(X) * len(landmarks) * 4,
        f"The kernel form with {count:,} picks of {len(X):,}",
        "Use a smaller budget, or MarginSelector.",
    )
    distances = DistancesTo(landmarks)
    values, vectors = positive_eigenpairs(np.exp(-gamma * distances(landmarks)))
    # Weaker directions hold only the rounding of the distances.
    kept = values > 1e-7 * values[0]
    whitening = vectors[:, kept] / np.sqrt(values[kept])
    return np.concatenate([np.exp(-gamma * block) @ whitening for _, block in distances.blocks(X)])
