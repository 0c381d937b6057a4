"""Runs one selector on one dataset: on its folds for the cost, and on all of it for the picks."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from handful.core.budget import Budget
from handful.core.errors import InputError
from handful.core.progress import progress
from handful.core.types import Array, Indices
from handful.curation.models import Models
from handful.curation.named_rows import NamedRows
from handful.curation.picking import Picker
from handful.curation.sizes import Budgets, Size
from handful.datasets.dataset import Dataset
from handful.datasets.features.extraction import Extraction
from handful.evaluation.budgets import Curve, smallest_budget
from handful.evaluation.cost import Cost, HeldOut, Picks
from handful.evaluation.splits import held_out_rows
from handful.evaluation.trial import Trial
from handful.methods.selection.picks import target_for
from handful.methods.selection.tailored.base import ModelSelector

_CURVE_FACTORS = (1 / 4, 1 / 2, 2, 4)
_SEARCH_HELD_OUT = 4000
# The picks that a user gets are not those that the folds tested, and have luck of their own.
_OTHER_PICKS = 2


class Chooser:
    """One dataset, one selector, and the size that was asked for.

    Attributes
    ----------
    level : the size, as `Budgets` counts it; None if the selector chooses its own
    costs : by model, the target first; empty if nothing can be measured
    """

    def __init__(
        self,
        dataset: Dataset,
        extraction: Extraction,
        selector: Any,
        models: Models,
        size: Size,
        named: NamedRows,
        seed: int,
    ) -> None:
        self._dataset, self._selector, self._models, self._seed = dataset, selector, models, seed
        self._within, self._extraction = size.within, extraction
        self.train, self._test = dataset.training_rows, np.flatnonzero(dataset.test_mask)
        self._included, self._earlier, self._excluded = (
            self.train[rows] for rows in (named.included, named.earlier, named.excluded)
        )
        self._is_wrapper = isinstance(selector, ModelSelector)
        self._labels = models.classes if self._is_wrapper else dataset.classes
        self._budgets = self._budgets_for(size)
        self.level = size.per_class or size.count
        if size.share:
            self.level = max(
                round(size.share * len(self.train)), int(np.count_nonzero(self._budgets.sizes))
            )
        self._budget(self.level)  # Refuses an impossible size before the work starts.
        self._transformed = extraction.transform(dataset.samples)
        self.costs: dict[str, Cost] = {}
        self.curve: Curve | None = None

    @property
    def keeps_all(self) -> bool:
        return self.level is not None and self.level >= self._budgets.largest

    @cached_property
    def whole(self) -> tuple[Trial, Picker]:
        """All training rows, with the test set if there is one."""
        trial = self._trial(self.train, self._test)
        return trial, self._picker(trial, self.train, self._included)

    def search(self) -> None:
        """For `within`, settle the size without the samples that `measure` will hold out."""
        if self._within is None:
            return
        rows = next((train for train, _ in self._splits), self.train[:0])
        splits = self._folds(rows, _SEARCH_HELD_OUT)
        if not splits:
            raise InputError("`within` needs enough samples, or groups, to hold some out.")
        held_out, pickers = self._held_out(splits)
        self.curve = Curve(held_out, self._models.target, None)

        def choose(level: int) -> Picks:
            level = max(level, self._budgets.smallest)
            picks = [pick(self._budget(level), is_quick=True) for pick in pickers]
            progress(f"Trying {len(picks[0]):,} of {len(splits[0][0]):,} samples")
            return picks

        # More data makes a better model to keep up with, so the share carries over, not the count.
        growth = len(self.train) / np.mean([len(train) for train, _ in splits])
        largest = math.ceil(self._budgets.largest / growth)
        level = math.ceil(growth * smallest_budget(self.curve, choose, largest, self._within))
        self.level = int(np.clip(level, self._budgets.smallest, self._budgets.largest))

    def choose(self) -> Indices:
        """Return the picks among all training rows."""
        progress("Choosing from all samples")
        return self.whole[1](self._budget(self.level))

    def measure(self, picks: Indices) -> None:
        """Measure the cost: of `picks` on the test set, or else of new picks in each fold."""
        if not self._splits:
            return
        progress("Measuring on held-out samples")
        if len(self._test):
            held_out = HeldOut([(self.whole[0], self._units(self._test))], self._seed)
            pickers, measured = [self.whole[1]], [picks]
        else:
            held_out, pickers = self._held_out(self._splits, _OTHER_PICKS)
            measured = [pick(self._budget(self.level)) for pick in pickers]
        if held_out.is_number and np.ptp(held_out.truth) == 0:  # R² has no meaning then.
            return
        self.costs = self._models.costs(held_out, measured)
        if self.curve is None and self.level is not None:
            self._draw_curve(held_out, pickers, measured, self.level)

    def _draw_curve(
        self, held_out: HeldOut, pickers: list[Picker], picks: Picks, level: int
    ) -> None:
        progress("Measuring fewer and more")
        outcomes = next(iter(self.costs.values())).outcomes
        self.curve = Curve(held_out, self._models.target, outcomes["all"])
        self.curve.add(picks, outcomes["selected"], outcomes["random"])
        # Past half of the data there is little left to show, and it is the slowest to measure.
        most = max(level, self._budgets.largest // 2)
        for other in sorted({round(level * factor) for factor in _CURVE_FACTORS} - {level}):
            if self._budgets.smallest <= other <= most:
                with suppress(ValueError):  # A method or a model may refuse a size not asked for.
                    self.curve.measure(
                        [pick(self._budget(other), is_quick=True) for pick in pickers]
                    )

    @cached_property
    def _splits(self) -> list[tuple[Indices, Indices]]:
        if not self._dataset.can_be_predicted:
            return []
        if len(self._test):
            return [(self.train, self._test)]
        return list(islice(self._folds(self.train), None if self._within is None else 1))

    def _folds(self, rows: Indices, *enough: int) -> list[tuple[Indices, Indices]]:
        """Divide some rows. Those that the user insists on stay in training, with their groups."""
        y, groups = self._dataset.y[rows], self._dataset.groups
        insisted, splits = self._units(np.setdiff1d(self._included, self._earlier)), []
        folds: Iterable[tuple[Indices, Indices]] = (
            held_out_rows(y, None if groups is None else groups[rows], self._seed, *enough)
            if len(rows)
            else []
        )
        for train, test in folds:
            stays = np.isin(self._units(rows[test]), insisted)
            train = np.union1d(rows[train], rows[np.isin(self._units(rows), insisted)])
            if not stays.all() and not np.isin(train, self._excluded).all():
                splits.append((train, rows[test[~stays]]))
        return splits

    def _held_out(
        self, splits: list[tuple[Indices, Indices]], inflation: float = 1
    ) -> tuple[HeldOut, list[Picker]]:
        trials = [(self._trial(train, test), self._units(test)) for train, test in splits]
        # Earlier picks were chosen for the held-out samples too, so the folds choose anew.
        included = np.setdiff1d(self._included, self._earlier)
        pickers = [
            self._picker(trial, train, included)
            for (trial, _), (train, _) in zip(trials, splits, strict=True)
        ]
        return HeldOut(trials, self._seed, inflation), pickers

    def _units(self, rows: Indices) -> Array:
        return rows if self._dataset.groups is None else self._dataset.groups[rows]

    def _trial(self, train: Indices, test: Indices) -> Trial:
        """Fit the features on some rows, and apply them to others."""
        y = self._dataset.targets
        X, X_test = self._extraction.fit_split(
            self._transformed[train], y[train], self._transformed[test]
        )
        X, X_test = (np.asarray(rows, dtype=np.float64) for rows in (X, X_test))
        return Trial(X, y[train], X_test, y[test], self._seed)

    def _picker(self, trial: Trial, train: Indices, included: Indices) -> Picker:
        y = trial.y if trial.is_number else None
        if self._dataset.target == "classes" and self._labels is not None:
            y = self._labels[trial.y]
        return Picker(
            self._selector,
            trial.X,
            target_for(self._selector, y, is_number=trial.is_number),
            include=np.searchsorted(train, included),
            exclude=np.flatnonzero(np.isin(train, self._excluded)),
        )

    def _budgets_for(self, size: Size) -> Budgets:
        y, n_classes = self._dataset.y, len(self._dataset.classes)
        sizes, floors = (
            np.bincount(y[rows], minlength=n_classes)
            for rows in (np.setdiff1d(self.train, self._excluded), self._included)
        )
        has_classes = self._dataset.target == "classes"
        rule = "total" if size.count or size.share else "each"
        # Equal counts would shift the classes' odds, which a model that is not 1-NN learns too.
        rule = "largest" if size.within is not None and self._is_wrapper else rule
        return Budgets(self._labels if has_classes else None, sizes, floors, rule)

    def _budget(self, level: int | None) -> Budget | None:
        return None if level is None else self._budgets(int(level))
