"""95% intervals for weighted means over held-out samples."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from handful.core.types import Array, Floats

_RESAMPLES = 2000


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval."""

    value: float
    low: float
    high: float


def bootstrap_mean(values: Floats, weights: Floats, groups: Array) -> Estimate:
    """Resample whole groups, since the samples of one are not independent."""
    units = np.unique(groups, return_inverse=True)[1]
    sums, sizes = np.bincount(units, weights * values), np.bincount(units, weights)
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(sums), size=len(sums)) for _ in range(_RESAMPLES))
    low, high = np.quantile([sums[d].sum() / sizes[d].sum() for d in draws], [0.025, 0.975])
    return Estimate(float(np.average(values, weights=weights)), float(low), float(high))


def proportion(is_correct: Floats, weights: Floats, groups: Array) -> Estimate:
    """The bootstrap's interval, but no narrower than Wilson's, which holds near 100% too."""
    found = bootstrap_mean(is_correct, weights, groups)
    n = round(weights.sum() ** 2 / np.square(weights).sum())  # As many equal weights are as sure.
    wilson = stats.binomtest(round(found.value * n), n).proportion_ci(method="wilson")
    return Estimate(found.value, min(found.low, wilson.low), max(found.high, wilson.high))
