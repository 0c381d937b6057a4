"""Chooses among a method's settings by cross-validation inside the training set."""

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
    protocol: Protocol, candidates: Sequence[Callable[[], Any]], trial: Trial, classifier: Any
) -> int:
    """Return the index of the most accurate candidate; the first, in a tie.

    `classifier` scores a method with no accuracy of its own, as a selector is.
    """
    rng = np.random.RandomState(trial.seed)
    copies = find_copies(trial.X, trial.strata).groups
    splits = draw_folds(trial.strata, _FOLDS, rng, trial.groups, copies=copies)
    folds = [trial.within(train, test) for train, test in splits if len(test)]
    metric = "r2" if trial.is_number else "accuracy"

    def accuracy(estimator: Any, fold: Trial) -> float:
        outcome = protocol(estimator, fold)
        if metric not in outcome.measures:
            outcome = classify(clone(classifier), evaluated_trial(fold, outcome.arrays))
        return outcome.measures[metric]

    means = [float(np.mean([accuracy(build(), fold) for fold in folds])) for build in candidates]
    return highest(np.array(means))
