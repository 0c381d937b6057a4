"""Runs feature steps so that whatever is fitted sees training rows only."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.utils import get_tags

from handful.core.duplicates import first_copies
from handful.core.errors import InputError
from handful.core.types import Array
from handful.datasets.dataset import Dataset, as_fractions


class Extraction:
    """Feature steps, divided into those that treat each sample alone and those that are fitted.

    A first step that needs more of a dataset than its `samples` has a method `prepare(dataset)`,
    which returns the rows, and any steps that stand in for it from there on.
    """

    def __init__(self, steps: Sequence[Any]) -> None:
        self.steps, self._fitted = list(steps), list[Any]()

    def transform(self, dataset: Dataset) -> Array:
        """Apply the leading steps that learn nothing, whose result all splits can share."""
        samples, steps = dataset.samples, self.steps
        if steps and hasattr(steps[0], "prepare"):
            samples, own = steps[0].prepare(dataset)
            steps = [*own, *steps[1:]]
        if samples.size == 0:
            raise InputError('Text needs `features="embeddings"` or `features="tfidf"`.')
        fixed = list(takewhile(lambda step: not get_tags(step).requires_fit, steps))
        self._fitted = steps[len(fixed) :]
        for step in fixed:
            samples = step.transform(samples)
        return as_fractions(samples).reshape(len(samples), -1)

    def fit_split(self, train: Array, y: Array, test: Array) -> tuple[Array, Array]:
        """Fit the other steps on transformed training rows, and apply them to both sets."""
        if not self._fitted:
            return train, test
        pipeline = make_pipeline(*map(clone, self._fitted))
        if all(getattr(step, "reads_blocks", False) for step in self._fitted):
            train = pipeline.fit_transform(train, y)
        else:  # Rounding can part identical rows, which selectors must still recognise.
            train = np.asarray(pipeline.fit_transform(train[:], y))[first_copies(train)]
        return train, pipeline.transform(test) if len(test) else np.empty((0, train.shape[1]))
