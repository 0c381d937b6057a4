"""How accurate spread labels are, judged by the few labels that were given."""

import numpy as np
from scipy import optimize
from scipy.special import expit

from handful.core.types import Floats, Indices
from handful.evaluation.intervals import Estimate, proportion

_PRIOR = np.array([0.0, 1.0])
_PRIOR_WEIGHTS = np.array([0.25, 1.0])
# The labelled samples were chosen, not drawn, and the correction for that is a model.
_INFLATION = 2


def spread_accuracy(
    held_out: Floats, y: Indices, weights: Indices, beliefs: Floats
) -> Estimate | None:
    """Estimate how many `beliefs` are right, from `held_out` ones for samples of the classes `y`.

    The samples that get labelled are typical at first and doubtful later. So their hits are fitted
    against the winner's lead, and that curve is applied to the leads of the others. `weights`
    say how many samples each labelled one stands for.
    """
    is_known = np.bincount(y)[y] > 1  # A class's only label cannot be found again.
    if beliefs.shape[1] < 2 or len(beliefs) == 0 or is_known.mean() < 1 / 2:
        return None
    hits = ((held_out.argmax(axis=1) == y) & held_out.any(axis=1))[is_known]
    design, shares = _terms(held_out[is_known]), weights[is_known] + 1.0
    shares /= shares.mean()

    def loss(line: Floats) -> float:
        logits, pull = design @ line, _PRIOR_WEIGHTS @ np.square(line - _PRIOR) / 2
        return shares @ (np.logaddexp(0, logits) - hits * logits) + pull

    value = expit(_terms(beliefs) @ optimize.minimize(loss, _PRIOR).x).mean()
    value *= 1 - np.mean(~is_known) / 2  # Classes seen once suggest others that were never seen.
    ones = np.ones(len(hits))
    return proportion(value * ones, ones, np.arange(len(hits)), _INFLATION)


def _terms(beliefs: Floats) -> Floats:
    second, first = np.sort(beliefs, axis=1)[:, -2:].T + 0.02
    return np.column_stack([np.ones(len(beliefs)), np.log(first / second)])
