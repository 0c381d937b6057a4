"""Finds wrong values of a numeric target."""

import numpy as np
from scipy import sparse, stats
from scipy.special import expit

from handful.core.types import Floats
from handful.methods.quality.kernel_ridge import LeaveOneOutRidge
from handful.methods.quality.spaces import flags_levelled, narrowed

_LEAST_SAMPLES = 20
_FREEDOM = 3
_ROUNDS = 50


def doubt_values(X: Floats, values: Floats) -> tuple[Floats, Floats]:
    """Return the log odds that each value is wrong, and what the other samples predict for it.

    A right value misses its prediction by Student's t. A wrong one has nothing to do with it, and
    follows a Cauchy distribution as wide as the target. EM finds the miss's scale and the rate.
    """
    if len(X) < _LEAST_SAMPLES or np.ptp(values) == 0:
        return np.full(len(X), -np.inf), values
    rows, tamed = np.arange(len(X)), values.clip(*np.quantile(values, [0.02, 0.98]))
    ridge = LeaveOneOutRidge(narrowed(flags_levelled(X)), sparse.csr_array(tamed[:, None]), rows)
    predicted = np.concatenate([ridge(part) for part in np.array_split(rows, 1 + len(X) // 2000)])
    misses, width = values - predicted[:, 0], tamed.std() or values.std()
    if_wrong = stats.cauchy.logpdf(values, np.median(values), width)
    rate, scale = 0.05, width
    for _ in range(_ROUNDS):
        odds = np.log(rate / (1 - rate)) + if_wrong - stats.t.logpdf(misses, _FREEDOM, 0, scale)
        right = expit(-odds)
        weights = right * (_FREEDOM + 1) / (_FREEDOM + np.square(misses / scale))
        scale = max(np.sqrt(weights @ np.square(misses) / right.sum()), 0.05 * width)
        rate = min((len(X) - right.sum() + 0.5) / (len(X) + 1), 0.5)
    return odds, predicted[:, 0]
