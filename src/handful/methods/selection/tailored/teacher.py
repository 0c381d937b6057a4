"""What the real model makes of each sample when it has learned from many others."""

from typing import Any

import numpy as np

from handful.core.blocks import LARGE, row_blocks
from handful.core.folds import cap, draw_folds
from handful.core.types import Floats, Indices
from handful.methods.models.learner import Learner
from handful.methods.selection.samples import Samples
from handful.methods.selection.screening import copies_among

TEACHER_FOLDS = 3
_TRAINING_VALUES = 3_000_000
_TRAINING_ROWS = (4000, 10_000)


def outputs(learner: Learner, model: Any, samples: Samples, rows: Indices) -> Floats:
    """Return a model's probability of each row's label, or the number that it predicts."""
    blocks = (
        rows[block] for block in row_blocks(len(rows), samples.X.shape[1], entries=LARGE // 2)
    )
    if samples.values is not None:
        found = [learner.predict(model, samples.X[own]) for own in blocks]
    else:
        found = [learner.probability(model, samples.X[own], samples.y[own]) for own in blocks]
    return np.concatenate(found or [np.empty(0)])


class Teacher:
    """Gives out-of-fold `outputs`, each computed when it is first needed."""

    def __init__(self, learner: Learner, samples: Samples, seed: int) -> None:
        self._learner, self._samples, rng = learner, samples, np.random.RandomState(seed)
        # A class's only sample is never held out, and is taken on trust.
        self._outputs = np.ones(len(samples.y)) if samples.values is None else samples.values.copy()
        self._pending, self._models = np.full(len(samples.y), -1), {}
        limit = int(np.clip(_TRAINING_VALUES // samples.X.shape[1], *_TRAINING_ROWS))
        copies = copies_among(samples).groups
        folds = draw_folds(samples.y, TEACHER_FOLDS, rng, copies=copies, always_train="singletons")
        for fold, (train, test) in enumerate(folds):
            train, self._pending[test] = cap(train, samples.y, limit, rng), fold
            X = samples.X[train].astype(samples.X.dtype, copy=False)  # As precise as it is stored.
            self._models[fold] = learner.fit(X, samples.targets[train])

    def __call__(self, rows: Indices) -> Floats:
        for fold, model in self._models.items():
            if len(new := rows[self._pending[rows] == fold]):
                self._outputs[new] = outputs(self._learner, model, self._samples, new)
                self._pending[new] = -1
        return self._outputs[rows]
