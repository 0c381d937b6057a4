"""What a selection costs, measured on samples that took no part in choosing it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from handful.core.checks import class_members
from handful.core.duplicates import repeats_training
from handful.core.types import Array, Floats, Indices, Mask
from handful.evaluation.intervals import Estimate, bootstrap_mean, proportion
from handful.evaluation.trial import Trial
from handful.methods.classifiers.neighbour import NearestNeighbour

TRAINING_SETS = ("selected", "random", "all")
METRICS = ("accuracy", "balanced_accuracy")
_RANDOM_DRAWS = 10


def is_correct(trial: Trial, picks: Indices | slice) -> Mask:
    """Mark the test samples that 1-NN on the picks gets right."""
    if len(trial.y[picks]) == 0:
        return np.zeros(len(trial.y_test), dtype=bool)
    return (
        NearestNeighbour().fit(trial.X[picks], trial.y[picks]).predict(trial.X_test) == trial.y_test
    )


def recalls(truth: Indices, correct: Array) -> Floats:
    """Return the accuracy within each class that `truth` holds."""
    counts = np.bincount(truth)
    return np.bincount(truth, correct)[counts > 0] / counts[counts > 0]


@dataclass(frozen=True)
class Cost:
    """For each held-out sample: its class, its group, and whether each training set got it right.

    `random` averages over draws with as many samples of each class as were selected.
    """

    truth: Indices
    groups: Array
    correct: dict[str, Floats]
    repeats: int

    def score(self, trained_on: str, metric: str = "accuracy") -> Estimate:
        """Estimate one of `METRICS` for one of `TRAINING_SETS`."""
        return proportion(self.correct[trained_on], self._weights(metric), self.groups)

    def lead(self, other: str, metric: str = "accuracy") -> Estimate:
        """The selection's score less another's, paired sample by sample."""
        differences = self.correct["selected"] - self.correct[other]
        return bootstrap_mean(differences, self._weights(metric), self.groups)

    def _weights(self, metric: str) -> Floats:
        if metric == "balanced_accuracy":
            return 1 / np.bincount(self.truth)[self.truth]
        return np.ones(len(self.truth))


def measure_cost(
    trials: list[tuple[Trial, Array]], choose: Callable[[Trial], Indices], seed: int
) -> Cost:
    """Select anew in each trial, which comes with the group of each of its test samples."""
    rng, columns = np.random.RandomState(seed), []
    for trial, groups in trials:
        picks, members = choose(trial), class_members(trial.y)
        counts = np.bincount(trial.y[picks], minlength=len(members))
        draws = (
            np.concatenate([rng.permutation(r)[:k] for r, k in zip(members, counts, strict=True)])
            for _ in range(_RANDOM_DRAWS)
        )
        random = np.mean([is_correct(trial, draw) for draw in draws], axis=0)
        correct = is_correct(trial, picks), random, is_correct(trial, slice(None))
        columns.append((trial.y_test, groups, repeats_training(trial.X, trial.X_test), *correct))
    truth, groups, is_repeat, *by_set = map(np.concatenate, zip(*columns, strict=True))
    # A copy of a training row flatters whoever kept it, unless copies are what the data is like.
    scored = ~is_repeat if is_repeat.mean() < 0.5 else np.ones(len(truth), dtype=bool)
    scores = {n: v[scored].astype(float) for n, v in zip(TRAINING_SETS, by_set, strict=True)}
    return Cost(truth[scored], groups[scored], scores, int((~scored).sum()))
