"""Chooses among a method's settings, on rows that are held out inside the training set."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.base import clone

from handful.core.folds import draw_folds
from handful.core.ties import highest
from handful.evaluation.classification import classify
from handful.evaluation.trial import Protocol, Trial, evaluated_trial
from handful.methods.quality.copies import find_copies

_FOLDS = 3


def tune(
    protocol: Protocol,
    candidates: Sequence[Callable[[], Any]],
    trial: Trial,
    classifier: Any,
    held_out: Trial | None = None,
) -> tuple[int, float]:
    """Return the index and the score of the most accurate candidate; the first, in a tie.

    `classifier` scores a method with no accuracy of its own, as a selector is. A `held_out` trial
    takes the place of cross-validation.
    """
    folds = [held_out] if held_out else _folds(trial)
    metric = "r2" if trial.is_number else "accuracy"

    def accuracy(estimator: Any, fold: Trial) -> float:
        outcome = protocol(estimator, fold)
        if metric not in outcome.measures:
            outcome = classify(clone(classifier), evaluated_trial(fold, outcome.arrays))
        return outcome.measures[metric]

    means = [float(np.mean([accuracy(build(), fold) for fold in folds])) for build in candidates]
    best = highest(np.array(means))
    return best, means[best]


def _folds(trial: Trial) -> list[Trial]:
    rng = np.random.RandomState(trial.seed)
    copies = find_copies(trial.X, trial.strata).groups
    splits = draw_folds(trial.strata, _FOLDS, rng, trial.groups, copies=copies)
    return [trial.within(train, test) for train, test in splits if len(test)]
