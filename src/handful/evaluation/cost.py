"""What a selection costs a model, measured on samples that took no part in choosing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from handful.core.blocks import take_rows
from handful.core.checks import class_members
from handful.core.types import Array, Floats, Indices
from handful.evaluation.intervals import Estimate, difference, proportion, ratio
from handful.evaluation.trial import Trial
from handful.methods.models.learner import Learner

TRAINING_SETS = ("selected", "random", "all")
# For each trial, the rows to train on.
Picks: TypeAlias = Sequence[Indices]
# For each held-out sample: `is_correct` and perhaps `log_loss`, or `squared_error`.
Outcomes: TypeAlias = dict[str, Floats]

_FEW_PICKS = 1000
_LEAST_PROBABILITY = float(np.finfo(float).eps)  # As in scikit-learn's log loss.


class HeldOut:
    """The test samples of some trials, each of which comes with their groups.

    `inflation` widens the intervals, for scores that stand for picks that were not the ones tested.
    """

    def __init__(
        self, trials: Sequence[tuple[Trial, Array]], seed: int, inflation: float = 1
    ) -> None:
        self.trials, self._seed, self._inflation = [trial for trial, _ in trials], seed, inflation
        self.truth = np.concatenate([trial.y_test for trial in self.trials])
        self._groups = np.concatenate([groups for _, groups in trials])
        self.is_number = self.trials[0].is_number
        self.is_constant = self.is_number and np.ptp(self.truth) == 0  # R² has no meaning then.
        self.metrics = ("r2",) if self.is_number else ("balanced_accuracy", "accuracy")

    def everything(self) -> Picks:
        """Return all training rows."""
        return [np.arange(len(trial.y)) for trial in self.trials]

    def outcomes(self, learner: Learner, picks: Picks, *, log_loss: bool = False) -> Outcomes:
        """Train in each trial, and predict its test samples."""
        parts = [
            _outcomes(learner, trial, np.sort(rows), log_loss)
            for trial, rows in zip(self.trials, picks, strict=True)
        ]
        return {name: np.concatenate([p[name] for p in parts]) for name in parts[0]}

    def at_random(
        self, learner: Learner, like: Picks, n_draws: int, *, log_loss: bool = False
    ) -> Outcomes:
        """Average over draws with as many samples of each class as `like` has."""
        rng, draws = np.random.RandomState(self._seed), []
        # Large draws differ little, and are slow to train on.
        n_draws = n_draws if len(like[0]) < _FEW_PICKS else min(n_draws, 2)
        for _ in range(n_draws):
            picks = [_draw(t.strata, rows, rng) for t, rows in zip(self.trials, like, strict=True)]
            draws.append(self.outcomes(learner, picks, log_loss=log_loss))
        return {name: np.mean([draw[name] for draw in draws], axis=0) for name in draws[0]}

    def score(self, outcomes: Outcomes, metric: str) -> Estimate:
        """Estimate one of `metrics`, or the log loss."""
        estimate = proportion if metric.endswith("accuracy") else ratio
        found = estimate(*self._terms(outcomes, metric), self._groups, self._inflation)
        low, high = (0, np.inf) if metric == "log_loss" else (-np.inf, 1)
        return Estimate(found.value, max(found.low, low), min(found.high, high))

    def leading(self, outcomes: Outcomes) -> float:
        """Return the value of the first of `metrics`."""
        return self.score(outcomes, self.metrics[0]).value

    def lead(self, ours: Outcomes, theirs: Outcomes, metric: str) -> Estimate:
        """Estimate one score less another, paired sample by sample."""
        (parts, wholes), (other, _) = self._terms(ours, metric), self._terms(theirs, metric)
        return difference(parts - other, wholes, self._groups)

    def recalls(self, outcomes: Outcomes) -> Floats:
        """Return the accuracy within each class that was held out."""
        counts = np.bincount(self.truth)
        return np.bincount(self.truth, outcomes["is_correct"])[counts > 0] / counts[counts > 0]

    def _terms(self, outcomes: Outcomes, metric: str) -> tuple[Floats, Floats]:
        """Return what each sample adds above and below the line of a metric."""
        if metric == "r2":
            spread = np.square(self.truth - self.truth.mean())
            return spread - outcomes["squared_error"], spread
        is_balanced = metric == "balanced_accuracy"
        weights = (
            1 / np.bincount(self.truth)[self.truth] if is_balanced else np.ones(len(self.truth))
        )
        return weights * outcomes["log_loss" if metric == "log_loss" else "is_correct"], weights


@dataclass(frozen=True)
class Cost:
    """One model's outcomes for each of `TRAINING_SETS`."""

    held_out: HeldOut
    outcomes: dict[str, Outcomes]

    @classmethod
    def of(
        cls,
        held_out: HeldOut,
        learner: Learner,
        picks: Picks,
        n_draws: int,
        *,
        log_loss: bool = False,
        for_all: Learner | None = None,
    ) -> "Cost":
        """Measure, with the log loss if the model has one. `for_all` learns from all the data."""
        extra = {"log_loss": log_loss and hasattr(learner.estimator, "predict_proba")}
        outcomes = (
            held_out.outcomes(learner, picks, **extra),
            held_out.at_random(learner, picks, n_draws, **extra),
            held_out.outcomes(for_all or learner, held_out.everything(), **extra),
        )
        return cls(held_out, dict(zip(TRAINING_SETS, outcomes, strict=True)))

    @property
    def metrics(self) -> tuple[str, ...]:
        """The metrics that were measured, the leading one first."""
        return self.held_out.metrics + ("log_loss",) * ("log_loss" in self.outcomes["all"])

    def score(self, trained_on: str, metric: str | None = None) -> Estimate:
        """Estimate a metric, by default the leading one."""
        return self.held_out.score(self.outcomes[trained_on], metric or self.metrics[0])

    def lead(self, other: str, metric: str | None = None) -> Estimate:
        """Estimate the selection's score less another training set's."""
        ours, theirs = self.outcomes["selected"], self.outcomes[other]
        return self.held_out.lead(ours, theirs, metric or self.metrics[0])


def _draw(strata: Indices, like: Indices, rng: np.random.RandomState) -> Indices:
    members = class_members(strata)
    counts = np.bincount(strata[like], minlength=len(members))
    return np.concatenate([rng.permutation(r)[:k] for r, k in zip(members, counts, strict=True)])


def _outcomes(learner: Learner, trial: Trial, rows: Indices, log_loss: bool) -> Outcomes:
    if len(rows) == 0:  # An editing rule can delete everything.
        found = np.full(len(trial.y_test), trial.y.mean() if trial.is_number else -1)
        probability = np.zeros(len(found))
    else:
        model = learner.fit(take_rows(trial.X, rows), trial.y[rows])
        found = learner.predict(model, trial.X_test)
        probability = learner.probability(model, trial.X_test, trial.y_test) if log_loss else found
    if trial.is_number:
        return {"squared_error": np.square(found - trial.y_test)}
    outcomes = {"is_correct": (found == trial.y_test).astype(np.float64)}
    if log_loss:
        outcomes["log_loss"] = -np.log(np.maximum(probability, _LEAST_PROBABILITY))
    return outcomes
