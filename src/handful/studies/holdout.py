"""What a selection costs, measured on samples that took no part in choosing it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import stats

from handful.classifiers.neighbour import NearestNeighbour
from handful.core.checks import class_members
from handful.core.duplicates import first_copies
from handful.core.types import Array, Floats, Indices, Mask
from handful.datasets.splits import cap, stratified_folds
from handful.studies.trial import Trial

_FOLDS = 4
_ENOUGH = 1500
_MOST = 4000
_RANDOM_DRAWS = 10
_RESAMPLES = 2000


def held_out_rows(
    codes: Indices, groups: Array | None, seed: int
) -> Iterator[tuple[Indices, Indices]]:
    """Yield folds of four until some 1,500 samples have been held out, or all of them.

    A class's only sample stays in training, where it can be chosen.
    """
    rng, held = np.random.RandomState(seed), 0
    if groups is None:
        folds = np.empty(len(codes), dtype=np.intp)
        for code, rows in enumerate(class_members(codes)):
            folds[rng.permutation(rows)] = (
                (code + np.arange(len(rows))) % _FOLDS if len(rows) > 1 else -1
            )
        splits = [(np.flatnonzero(folds != f), np.flatnonzero(folds == f)) for f in range(_FOLDS)]
    else:
        count = min(_FOLDS, len(np.unique(groups)))
        splits = list(stratified_folds(codes, groups, count, rng)) if count > 1 else []
    for train, test in splits:
        if held < _ENOUGH and len(test) and len(train):
            held += len(test)
            yield train, cap(test, codes, _MOST, rng)


def hits(trial: Trial, picks: Indices | slice) -> Mask:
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
class Estimate:
    """A mean with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Cost:
    """For each held-out sample: its class, its group, and whether each training set got it right.

    `random` averages over draws with as many samples of each class as were selected.
    """

    truth: Indices
    units: Array
    correct: dict[str, Floats]
    repeats: int

    def accuracy(self, name: str) -> Estimate:
        """The bootstrap's interval, but no narrower than Wilson's, which holds near 100% too."""
        found, n = self._bootstrap(self.correct[name]), len(self.truth)
        wilson = stats.binomtest(round(found.value * n), n).proportion_ci(method="wilson")
        return Estimate(found.value, min(found.low, wilson.low), max(found.high, wilson.high))

    def lead(self, other: str) -> Estimate:
        """The selection's accuracy less another's, paired sample by sample."""
        return self._bootstrap(self.correct["selected"] - self.correct[other])

    def _bootstrap(self, values: Floats) -> Estimate:
        units = np.unique(self.units, return_inverse=True)[1]
        sums, sizes, rng = np.bincount(units, values), np.bincount(units), np.random.default_rng(0)
        draws = (rng.integers(len(sums), size=len(sums)) for _ in range(_RESAMPLES))
        low, high = np.quantile([sums[d].sum() / sizes[d].sum() for d in draws], [0.025, 0.975])
        return Estimate(float(values.mean()), float(low), float(high))


def measure_cost(
    trials: list[tuple[Trial, Array]], choose: Callable[[Trial], Indices], seed: int
) -> Cost:
    """Select anew in each trial, which comes with the group of each of its test samples."""
    rng, columns = np.random.RandomState(seed), []
    for trial, units in trials:
        picks, members = choose(trial), class_members(trial.y)
        counts = np.bincount(trial.y[picks], minlength=len(members))
        draws = (
            np.concatenate([rng.permutation(r)[:k] for r, k in zip(members, counts, strict=True)])
            for _ in range(_RANDOM_DRAWS)
        )
        random = np.mean([hits(trial, draw) for draw in draws], axis=0)
        is_new = first_copies(np.vstack([trial.X, trial.X_test]))[len(trial.X) :] >= len(trial.X)
        columns.append(
            (trial.y_test, units, hits(trial, picks), random, hits(trial, slice(None)), is_new)
        )
    truth, units, *correct, is_new = map(np.concatenate, zip(*columns, strict=True))
    # A copy of a training row flatters whoever kept it, unless copies are what the data is like.
    scored = is_new if is_new.mean() > 0.5 else np.ones(len(truth), dtype=bool)
    by_name = zip(("selected", "random", "all"), correct, strict=True)
    scores = {name: values[scored].astype(float) for name, values in by_name}
    return Cost(truth[scored], units[scored], scores, int((~scored).sum()))
