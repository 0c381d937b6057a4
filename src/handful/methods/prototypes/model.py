"""Trains a fixed number of prototypes from a k-means start."""

from dataclasses import dataclass

import numpy as np

from handful.core.centres import kmeans_centres
from handful.core.checks import class_members
from handful.core.neighbours import nearest
from handful.core.types import Floats, Indices
from handful.methods.prototypes import training
from handful.methods.prototypes.smoothness import parzen_width

MEASURES = {
    "geometric": training.GEOMETRIC,
    "functional": training.FUNCTIONAL,
    "relative": training.RELATIVE,
}
_EPOCHS_PER_ESTIMATE = 10
_BASELINE_STEP = 0.1
# A logistic loss of this sharpness times the width has the slope of the Parzen window's.
_SHARPNESS_PER_WIDTH = 4 / np.sqrt(2 * np.pi)


@dataclass(frozen=True)
class Prototypes:
    """Points with their classes; each training sample's geometric measure; each class's width."""

    points: Floats
    owners: Indices
    measures: Floats
    widths: Floats

    def classify(self, X: Floats) -> Indices:
        return self.owners[nearest(X, self.points)[0][:, 0]]


@dataclass(frozen=True)
class Trainer:
    """`smoothness` is the loss's a, or None to set it from the data."""

    measure: str
    smoothness: float | None
    widening: float
    n_epochs: int

    def train(self, X: Floats, y: Indices, counts: Indices, seed: int) -> Prototypes:
        """Train up to `counts` prototypes for each class; every class must have a sample."""
        rng, members = np.random.RandomState(seed), class_members(y)
        starts = [kmeans_centres(X[r], k, rng) for r, k in zip(members, counts, strict=True)]
        points = np.concatenate(starts)
        owners = np.repeat(np.arange(len(starts)), [len(start) for start in starts])
        scale = float(np.sqrt(X.var(axis=0).mean())) or 1.0
        if len(members) == 1:
            return Prototypes(points, owners, np.full(len(X), -np.inf), np.zeros(1))

        def estimate(previous: Prototypes | None) -> Prototypes:
            values = training.bisector_distances(X, y, points, owners)
            earlier = [None] * len(members) if previous is None else previous.widths
            widths = [
                parzen_width(values[rows], 1e-3 * scale, start)
                for rows, start in zip(members, earlier, strict=True)
            ]
            return Prototypes(points, owners, values, np.array(widths))

        state, kind = None, MEASURES[self.measure]
        fixed = self._fixed_sharpness(scale**2 * X.shape[1])
        sharpness = np.full(len(members), fixed or 1.0)
        for epoch in range(self.n_epochs):
            if fixed is None and epoch % _EPOCHS_PER_ESTIMATE == 0:
                state = estimate(state)
                # A class of one sample has no spread; it must not take the whole step.
                widths = np.maximum(state.widths, np.median(state.widths) / 4)
                sharpness = _SHARPNESS_PER_WIDTH / (self.widening * widths)
            step = (scale if kind == training.GEOMETRIC else _BASELINE_STEP) * (
                1 - epoch / self.n_epochs
            )
            steps = step * sharpness / sharpness.mean()
            order = rng.permutation(len(X))
            training.train_epoch(X, y, order, points, owners, kind, sharpness, steps)
        return estimate(state)

    def _fixed_sharpness(self, total_variance: float) -> float | None:
        usual = {"functional": 4 / total_variance, "relative": 10.0}
        return float(self.smoothness) if self.smoothness else usual.get(self.measure)
