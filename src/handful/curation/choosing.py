"""Runs one selector on one dataset: on its folds for the cost, and on all of it for the picks."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from handful.core.budget import budget_parameter, share_out
from handful.core.errors import InputError
from handful.core.progress import progress
from handful.core.types import Array, Indices
from handful.datasets.dataset import Dataset
from handful.datasets.features.extraction import Extraction
from handful.evaluation.budgets import smallest_budget
from handful.evaluation.cost import Cost, measure_cost
from handful.evaluation.splits import held_out_rows
from handful.evaluation.trial import Trial
from handful.methods.selection.picks import picks_of, run_selector


@dataclass(frozen=True)
class Size:
    """How many to keep: at most one of these is set."""

    per_class: int | None = None
    count: int | None = None
    within: float | None = None


class Chooser:
    """One dataset, one selector, and the size that was asked for."""

    def __init__(
        self, dataset: Dataset, extraction: Extraction, selector: Any, size: Size, seed: int
    ) -> None:
        self._dataset, self._selector, self._size, self._seed = dataset, selector, size, seed
        self._per_class = size.per_class
        self._is_test = np.zeros(len(dataset), bool) if dataset.is_test is None else dataset.is_test
        self.train = np.flatnonzero(~self._is_test)
        if len(self.train) == 0:
            raise InputError("No training sample is left to choose from.")
        if size.count:  # Refuse an impossible count before the work starts.
            share_out(size.count, np.unique(dataset.y[self.train], return_counts=True)[1])
        self._extraction, self._transformed = extraction, extraction.transform(dataset.samples)

    def trial(self, train: Indices, test: Indices) -> Trial:
        """Fit the features on some rows, and apply them to others."""
        y, groups = self._dataset.y, self._dataset.groups
        X, X_test = self._extraction.fit_split(
            self._transformed[train], y[train], self._transformed[test]
        )
        own_groups = None if groups is None else groups[train]
        X, X_test = (np.asarray(rows, dtype=np.float64) for rows in (X, X_test))
        return Trial(X, y[train], X_test, y[test], self._seed, groups=own_groups)

    def choose(self, trial: Trial) -> Indices:
        """Return the picks among a trial's training rows."""
        labels = self._dataset.classes[trial.y] if self._dataset.is_labelled else None
        budget: Any = self._per_class or self._size.count
        if self._size.count and labels is not None:
            present, sizes = np.unique(trial.y, return_counts=True)
            names, counts = self._dataset.classes[present], share_out(self._size.count, sizes)
            budget = dict(zip(names.tolist(), counts.tolist(), strict=True))
        if name := budget_parameter(self._selector):
            self._selector.set_params(**{name: budget})
        try:
            run_selector(self._selector, trial.X, labels)
            return picks_of(self._selector, len(trial.X))
        except (ValueError, TypeError) as error:
            hint = " It may need `per_class`, not a count for each." * isinstance(budget, dict)
            raise InputError(f"{type(self._selector).__name__}: {error}.{hint}") from error

    def cost(self) -> Cost | None:
        """Measure on held-out samples, and for `within` settle the budget without them."""
        y, groups, within = self._dataset.y, self._dataset.groups, self._size.within
        if len(self._dataset.classes) < 2:
            return None
        splits = [(self.train, np.flatnonzero(self._is_test))]
        if not self._is_test.any():
            splits = list(
                islice(held_out_rows(y, groups, self._seed), None if within is None else 1)
            )
        units: Array = np.arange(len(y)) if groups is None else groups
        trials = [(self.trial(train, test), units[test]) for train, test in splits]
        if within is not None:
            if not trials:
                raise InputError("`within` needs enough samples, or groups, to hold some out.")
            self._per_class = smallest_budget(trials[0][0], within, self._try)
        progress("Measuring on held-out samples")
        return measure_cost(trials, self.choose, self._seed) if trials else None

    def _try(self, trial: Trial, per_class: int) -> Indices:
        if per_class != self._per_class:
            progress(f"Trying {per_class} per class")
        self._per_class = per_class
        return self.choose(trial)
