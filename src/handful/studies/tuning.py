"""Chooses among a method's settings by cross-validation inside the training set."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.base import clone

from handful.core.ties import highest
from handful.datasets.splits import stratified_folds
from handful.studies.classification import classify
from handful.studies.trial import Protocol, Trial, judged_trial

_FOLDS = 3


def tune(
    protocol: Protocol, candidates: Sequence[Callable[[], Any]], trial: Trial, judge: Any
) -> int:
    """Return the place of the most accurate candidate; the first, in a tie.

    `judge` is the classifier that scores a method with no accuracy of its own, as a selector is.
    """
    rng = np.random.RandomState(trial.seed)
    folds = [trial.within(*rows) for rows in stratified_folds(trial.y, trial.groups, _FOLDS, rng)]

    def accuracy(estimator: Any, fold: Trial) -> float:
        outcome = protocol(estimator, fold)
        if "accuracy" not in outcome.measures:
            outcome = classify(clone(judge), judged_trial(fold, outcome.arrays))
        return outcome.measures["accuracy"]

    means = [float(np.mean([accuracy(build(), fold) for fold in folds])) for build in candidates]
    return highest(np.array(means))
