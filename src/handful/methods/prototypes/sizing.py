"""Chooses how many prototypes each class gets."""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from handful.core.folds import draw_folds
from handful.core.types import Floats, Indices
from handful.methods.prototypes.model import Prototypes, Trainer
from handful.methods.quality.copies import find_copies

RULES = ("safe", "tolerance", "economical")
_FOLDS = 4
_ENOUGH_HELD_OUT = 1000
_PATIENCE, _LONG_PATIENCE = 2, 5
_MANY_VIOLATIONS = 0.05


@dataclass
class Step:
    """One size that was tried. The held-out accuracy is NaN if it was not needed."""

    size: int
    model: Prototypes
    violations: int
    held_out_accuracy: float = np.nan


class SizeSearch:
    """Trains ever larger models. A sample violates the tolerance if its measure exceeds t h."""

    def __init__(
        self, trainer: Trainer, X: Floats, y: Indices, tolerance: float, seed: int
    ) -> None:
        self._trainer, self._X, self._y = trainer, X, y
        self._tolerance, self._seed = tolerance, seed
        self.trace: list[Step] = []
        rng, copies = np.random.RandomState(seed), find_copies(X, y).groups
        folds = draw_folds(y, _FOLDS, rng, copies=copies, always_train="one per class")
        self._folds = folds[: int(np.ceil(_ENOUGH_HELD_OUT * _FOLDS / len(X)))]
        self._n_held_out = sum(len(test) for _, test in self._folds)

    def choose(self, rule: str, max_size: int, max_loss: float) -> tuple[Step, str]:
        """Return the chosen step, and whether the "tolerance" or "held-out" data chose it."""
        limit = min(max_size, np.bincount(self._y).max())
        for size in sorted({min(size, limit) for size in (1, 2, 5, *range(10, limit + 10, 10))}):
            step = self._try(int(size), validate=rule != "tolerance")
            if rule == "safe" and self._is_overfitting():
                break
            if rule != "economical" and step.violations == 0:
                return step, "tolerance"
            if rule == "economical" and self._sizes_without_gain() > _PATIENCE:
                break
        if rule == "tolerance":
            message = (
                f"No size up to {limit} per class met the tolerance, as happens when classes "
                "overlap. The size was chosen on held-out data instead."
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=4)
            for step in self.trace:
                step.held_out_accuracy = self._held_out_accuracy(step.size)
        allowed = max_loss if rule == "economical" else self._standard_error()
        good = self._accuracies() >= self._accuracies().max() - allowed
        return self.trace[int(good.argmax())], "held-out"

    def _try(self, size: int, *, validate: bool) -> Step:
        model = self._train(np.arange(len(self._X)), size)
        violations = int((model.measures > self._tolerance * model.widths[self._y]).sum())
        accuracy = self._held_out_accuracy(size) if validate else np.nan
        self.trace.append(Step(size, model, violations, accuracy))
        return self.trace[-1]

    def _train(self, rows: Indices, size: int) -> Prototypes:
        counts = np.full(self._y.max() + 1, size)
        return self._trainer.train(self._X[rows], self._y[rows], counts, self._seed)

    def _held_out_accuracy(self, size: int) -> float:
        correct = 0
        for train, test in self._folds:
            predictions = self._train(train, size).classify(self._X[test])
            correct += int((predictions == self._y[test]).sum())
        return correct / max(self._n_held_out, 1)

    def _accuracies(self) -> Floats:
        return np.array([step.held_out_accuracy for step in self.trace])

    def _standard_error(self) -> float:
        best = self._accuracies().max()
        return float(np.sqrt(best * (1 - best) / max(self._n_held_out, 1)))

    def _sizes_without_gain(self) -> int:
        near_best = self._accuracies() >= self._accuracies().max() - self._standard_error() / 2
        return len(self.trace) - 1 - int(near_best.argmax())

    def _is_overfitting(self) -> bool:
        """More prototypes are losing accuracy, or gaining none.

        That gets more patience when the tolerance is near, but one stubborn sample can hold it off
        at every size.
        """
        loss = self._accuracies().max() - self._accuracies()[-1]
        is_far_off = self.trace[-1].violations > _MANY_VIOLATIONS * len(self._X)
        is_stalled = self._sizes_without_gain() >= (_PATIENCE if is_far_off else _LONG_PATIENCE)
        return is_stalled or loss > 2 * self._standard_error()
