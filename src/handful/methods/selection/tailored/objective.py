"""The real model's opinion of some picks, and of the samples that it has yet to learn."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.metrics import check_scoring

from handful.core.folds import cap, draw_folds
from handful.core.ties import snap
from handful.core.types import Array, Floats, Indices
from handful.methods.models.learner import Learner
from handful.methods.selection.samples import Samples

_SCORED_ROWS = 5000
_TEACHER_ROWS = 10_000
TEACHER_FOLDS = 3
_NAMES_NO_CLASS = (None, "accuracy", "balanced_accuracy")


def scorings(scoring: Any) -> Sequence[Any]:
    """List the scores whose mean `scoring` stands for."""
    return scoring if isinstance(scoring, list | tuple) and scoring else [scoring]


class Objective:
    """Trains the model on picks, scores it on the training samples, and counts those fits.

    `y` holds encoded labels or numbers, and `rows` the samples that are scored.
    """

    def __init__(self, samples: Samples, model: Any, scoring: Any, seed: int) -> None:
        self._samples, self._seed, self._scorings = samples, seed, scorings(scoring)
        self.is_number = samples.values is not None
        self.y: Array = samples.y if samples.values is None else samples.values
        classes = samples.classes
        is_anonymous = isinstance(model, str) and all(s in _NAMES_NO_CLASS for s in self._scorings)
        if classes is not None and is_anonymous:  # So that their names break no tie.
            classes = np.arange(len(classes))
        self.learner = Learner.of(model, classes, seed)
        self._scorers = [check_scoring(self.learner.estimator, one) for one in self._scorings]
        self.rows = cap(
            np.arange(len(self.y)), samples.y, _SCORED_ROWS, np.random.RandomState(seed)
        )
        self._scored = samples.X[self.rows], self.learner.labels(self.y[self.rows])
        self.n_fits = 0

    @property
    def weights(self) -> Floats:
        """What each sample counts for in the score, with a mean of 1."""
        sizes = np.bincount(y := self._samples.y)
        balanced = np.mean([one == "balanced_accuracy" for one in self._scorings])
        return 1 - balanced + balanced * sizes.mean() / sizes[y]

    def fit(self, rows: Indices) -> Any:
        """Train the model."""
        self.n_fits += 1
        rows = np.sort(rows)
        return self.learner.fit(self._samples.X[rows], self.y[rows])

    def score(self, model: Any) -> float:
        """Score a trained model; higher is better."""
        score = np.mean([scorer(model, *self._scored) for scorer in self._scorers])
        return float(snap(np.nan_to_num([score], nan=-1e300))[0])

    @cached_property
    def teacher(self) -> Floats:
        """Each sample's out-of-fold probability of its label, or predicted number."""
        self.n_fits += TEACHER_FOLDS  # Even if another budget paid, so that reuse changes no pick.
        return self._samples.once("teacher", self._teach)

    def learnability(self) -> Floats:
        """Return a positive weight that is low for the samples that look like noise."""
        if not self.is_number:
            return self.teacher + 1e-9
        errors = np.abs(self.y - self.teacher)
        return np.exp(-errors / (errors.mean() or 1)) + 1e-9

    def reducible_loss(self, model: Any, rows: Indices) -> Floats:
        """Return how much better the teacher does: high for what is wrong, but can be learned."""
        ours, teacher = self._outputs(model, rows), self.teacher[rows]
        if self.is_number:
            return np.abs(ours - teacher) - np.abs(self.y[rows] - teacher)
        return teacher - ours

    def _outputs(self, model: Any, rows: Indices) -> Floats:
        if self.is_number:
            return self.learner.predict(model, self._samples.X[rows])
        return self.learner.probability(model, self._samples.X[rows], self.y[rows])

    def _teach(self) -> Floats:
        strata, rng = self._samples.y, np.random.RandomState(self._seed)
        outputs = self.y.astype(np.float64) if self.is_number else np.ones(len(strata))
        for train, test in draw_folds(strata, TEACHER_FOLDS, rng, always_train="singletons"):
            if len(test):
                train = cap(train, strata, _TEACHER_ROWS, rng)
                model = self.learner.fit(self._samples.X[train], self.y[train])
                outputs[test] = self._outputs(model, test)
        return outputs
