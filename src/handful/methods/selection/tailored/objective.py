"""The real model's opinion of some picks, and of the samples that it has yet to learn."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.metrics import check_scoring

from handful.core.blocks import take_rows
from handful.core.folds import cap
from handful.core.ties import snap
from handful.core.types import Floats, Indices, Mask
from handful.methods.models.learner import Learner
from handful.methods.selection.samples import Samples
from handful.methods.selection.tailored.teacher import TEACHER_FOLDS, Teacher, outputs

_SCORED_ROWS = 5000
_DISBELIEF = 0.5  # Of the mean probability in a sample's class.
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
        self.y = samples.targets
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

    @cached_property
    def weights(self) -> Floats:
        """What each sample counts for in the score, with a mean of 1."""
        sizes = np.bincount(y := self._samples.y)
        balanced = np.mean([one == "balanced_accuracy" for one in self._scorings])
        return 1 - balanced + balanced * sizes.mean() / sizes[y]

    def fit(self, rows: Indices) -> Any:
        """Train the model."""
        self.n_fits += 1
        rows = np.sort(rows)
        return self.learner.fit(take_rows(self._samples.X, rows), self.y[rows])

    def score(self, model: Any) -> float:
        """Score a trained model; higher is better."""
        score = np.mean([scorer(model, *self._scored) for scorer in self._scorers])
        return float(snap(np.nan_to_num([score], nan=-1e300))[0])

    def learnability(self, rows: Indices) -> Floats:
        """Return a positive weight that is low for the samples that look like noise."""
        if not self.is_number:
            return np.where(self._is_disbelieved(rows), 0, self._taught(rows)) + 1e-9
        errors = np.abs(self.y[rows] - self._taught(rows))
        return np.exp(-errors / (errors.mean() or 1)) + 1e-9

    def reducible_loss(self, model: Any, rows: Indices) -> Floats:
        """Return how much better the teacher does: high for what is wrong, but can be learned."""
        ours, teacher = outputs(self.learner, model, self._samples, rows), self._taught(rows)
        if self.is_number:
            return np.abs(ours - teacher) - np.abs(self.y[rows] - teacher)
        # Once the rest is learned, wrong labels would lead: the teacher gives them a little.
        return np.where(self._is_disbelieved(rows), -1, teacher - ours)

    def _is_disbelieved(self, rows: Indices) -> Mask:
        y, teacher = self.y[rows], self._taught(rows)
        return teacher < _DISBELIEF * np.bincount(y, teacher)[y] / np.bincount(y)[y]

    def _taught(self, rows: Indices) -> Floats:
        """Return the teacher's outputs, with its odds moved to the classes' weights."""
        found, weights = self._teacher(rows), self.weights
        if np.ptp(weights) == 0:
            return found
        sizes = np.bincount(self.y)[self.y[rows]]
        of_the_rest = (len(weights) - sizes * weights[rows]) / (len(weights) - sizes)
        return found * weights[rows] / (found * weights[rows] + (1 - found) * of_the_rest)

    @cached_property
    def _teacher(self) -> Teacher:
        self.n_fits += TEACHER_FOLDS  # Even if another budget paid, so that reuse changes no pick.
        return self._samples.once(
            "teacher", lambda: Teacher(self.learner, self._samples, self._seed)
        )
