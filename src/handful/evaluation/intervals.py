"""95% intervals for scores that are a ratio of two sums over held-out samples."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from handful.core.types import Array, Floats


@dataclass(frozen=True)
class Estimate:
    """A score with its 95% interval."""

    value: float
    low: float
    high: float


def ratio(parts: Floats, wholes: Floats, groups: Array, inflation: float = 1) -> Estimate:
    """Estimate `sum(parts) / sum(wholes)`, with its variance multiplied by `inflation`."""
    value, variance, quantile = _linearised(parts, wholes, groups)
    reach = quantile * np.sqrt(inflation * variance)
    return Estimate(value, float(value - reach), float(value + reach))


def proportion(parts: Floats, wholes: Floats, groups: Array, inflation: float = 1) -> Estimate:
    """Wilson's interval, which holds near 100% too, for as many independent samples as are as sure.

    `wholes` are the samples' weights, and `parts` are those of the right ones.
    """
    value, variance, quantile = _linearised(parts, wholes, groups)
    n = wholes.sum() ** 2 / np.square(wholes).sum()
    n = min(n, value * (1 - value) / variance) if variance > 1e-15 else n
    pull = inflation * quantile**2 / n
    middle, reach = value + pull / 2, np.sqrt(pull * value * (1 - value) + pull**2 / 4)
    low, high = np.clip([middle - reach, middle + reach], 0, 1 + pull) / (1 + pull)
    return Estimate(value, min(float(low), value), max(float(high), value))


def difference(parts: Floats, wholes: Floats, groups: Array) -> Estimate:
    """Like `ratio`, for paired differences. Seeing none is no proof that there are none, so the
    variance counts one more sample that differs.
    """
    value, variance, quantile = _linearised(parts, wholes, groups)
    reach = quantile * np.sqrt(variance + np.square(wholes).mean() / wholes.sum() ** 2)
    return Estimate(value, float(value - reach), float(value + reach))


def _linearised(parts: Floats, wholes: Floats, groups: Array) -> tuple[float, float, float]:
    """Return the ratio, its variance and Student's quantile. A group counts as one draw."""
    value = float(parts.sum() / wholes.sum())
    errors = np.bincount(np.unique(groups, return_inverse=True)[1], parts - value * wholes)
    freedom = max(len(errors) - 1, 1)
    variance = len(errors) / freedom * np.square(errors).sum() / wholes.sum() ** 2
    return value, float(variance), float(stats.t.ppf(0.975, freedom))
