"""Runs one selector on one dataset: on its folds for the cost, and on all of it for the picks."""

import math
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from handful.core.blocks import as_floats, take_rows
from handful.core.errors import InputError
from handful.core.progress import progress, tracked
from handful.core.types import Array, Indices
from handful.curation.models import Models
from handful.curation.picking import Picker
from handful.curation.sizes import Budgets, Size
from handful.datasets.dataset import Dataset
from handful.datasets.features.extraction import Extraction
from handful.evaluation.budgets import Curve, smallest_budget
from handful.evaluation.cost import Cost, HeldOut, Picks
from handful.evaluation.splits import held_out_rows
from handful.evaluation.trial import Trial
from handful.methods.quality.copies import Copies
from handful.methods.selection.picks import wrapper_in
from handful.methods.selection.tailored.selector import TailoredSelector

Split: TypeAlias = tuple[Indices, Indices]

_CURVE_FACTORS = (1 / 9, 1 / 3, 3)
_SEARCH_HELD_OUT = 4000
# The picks that a user gets are not those that the folds tested, and have luck of their own.
_OTHER_PICKS = 2
_PLENTY = 100  # Samples for each pick, of which the tailored search tries only a part.


class Source(NamedTuple):
    """A dataset, its `rows` before the fitted steps of `extraction`, and its groups of copies."""

    dataset: Dataset
    extraction: Extraction
    rows: Array
    copies: Copies


class Folds(NamedTuple):
    """Held-out samples, and the selector on the rest of each fold."""

    held_out: HeldOut
    pickers: list[Picker]


class Chooser:
    """One dataset, one selector, and the size that was asked for.

    Attributes
    ----------
    level : the size, as `Budgets` counts it; None if the selector chooses its own
    costs : by model, the target first; empty if nothing can be measured
    rejected, winner : the selector's, after `choose`
    is_chosen_anew : whether the costs are of picks that were made without the included rows
    """

    def __init__(
        self,
        source: Source,
        selector: Any,
        models: Models,
        size: Size,
        included: Indices,
        seed: int,
    ) -> None:
        dataset, self._extraction, self._transformed, self._found = source
        self._copies = self._found.groups
        self._dataset, self._selector, self._models, self._seed = dataset, selector, models, seed
        self._within, self._included = size.within, included
        self._train, self._test = dataset.training_rows, np.flatnonzero(dataset.test_mask)
        is_wrapper = wrapper_in(selector) is not None
        self._labels = models.classes if is_wrapper else dataset.classes
        labels = self._labels if dataset.target == "classes" else None
        self._budgets = Budgets.of(size, dataset, included, labels, is_wrapper=is_wrapper)
        self.level = self._budgets.level_for(size)
        self.costs: dict[str, Cost] = {}
        self.curve: Curve | None = None
        self.is_chosen_anew = False
        self.rejected: dict[int, str] = {}
        self.winner: str | None = None

    @property
    def keeps_all(self) -> bool:
        return self.level is not None and self.level >= self._budgets.largest

    @cached_property
    def is_chosen_once(self) -> bool:
        """Whether one fold has so much to choose from that its picks are the result.

        That spares a search, and the cost is then of the very picks.
        """
        if len(self._test) or len(self._included) or self._within is not None:
            return False
        if self._dataset.groups is not None:  # Those that are held out would get no pick.
            return False
        if type(self._selector) is not TailoredSelector or len(self._splits) != 1:
            return False
        offered = np.bincount(self._dataset.y[self._splits[0][0]], None, len(self._budgets.sizes))
        return bool((offered >= _PLENTY * self._budgets.counts(self.level or 0)).all())

    @cached_property
    def _only_fold(self) -> Folds:
        return self._folds(self._splits, self._included)

    @cached_property
    def whole(self) -> tuple[Trial, Picker]:
        """All training rows, with the test set if there is one."""
        trial = self._trial(self._train, self._test)
        return trial, self._picker(trial, self._train, self._included)

    def search(self) -> None:
        """For `within`, settle the size without the samples that `measure` will hold out."""
        if self._within is None:
            return
        splits = self._splits and self._divide(self._splits[0][0], _SEARCH_HELD_OUT)
        if not splits:
            raise InputError("`within` needs enough samples, or groups, to hold some out.")
        held_out, pickers = self._folds(splits, self._included[:0])
        if held_out.is_constant:
            raise InputError("`within` needs a target that varies.")
        self.curve = Curve(held_out, self._models.target, None)

        def choose(level: int) -> Picks:
            budget = self._budgets(max(level, self._budgets.smallest))
            picks = [pick(budget, is_quick=True) for pick in pickers]
            progress(f"Trying {len(picks[0]):,} of {len(splits[0][0]):,} samples")
            return picks

        # More data makes a better model to keep up with, so the share carries over, not the count.
        growth = len(self._train) / np.mean([len(train) for train, _ in splits])
        largest = math.ceil(self._budgets.largest / growth)
        level = math.ceil(growth * smallest_budget(self.curve, choose, largest, self._within))
        self.level = int(np.clip(level, self._budgets.smallest, self._budgets.largest))

    def choose(self) -> Indices:
        """Return the picks among all training rows."""
        budget = None if self.level is None else self._budgets(self.level)
        if budget is not None and self.is_chosen_once:
            progress("Choosing")
            picker = self._only_fold.pickers[0]
            picks, rejected = self._splits[0][0][picker(budget)], self.whole[1].rejects(budget)
            self.rejected = {row: why for row, why in rejected.items() if row not in picks}
        else:
            progress("Choosing from all samples")
            picker = self.whole[1]
            picks, self.rejected = picker(budget), getattr(picker.selector, "rejected_", {})
        self.winner = getattr(picker.selector, "winner_", None)
        return picks

    def measure(self, picks: Indices) -> None:
        """Measure the cost: of `picks` if samples were kept from them, or else of each fold's."""
        if not self._splits:
            return
        progress("Measuring on held-out samples")
        if len(self._test):
            held_out = HeldOut([(self.whole[0], self._units(self._test))], self._seed)
            folds, measured = Folds(held_out, [self.whole[1]]), [picks]
        elif self.is_chosen_once:
            folds, measured = self._only_fold, [np.searchsorted(self._splits[0][0], picks)]
        else:
            self.whole[1].finish()
            folds, measured = self._least_flattering()
        if folds.held_out.is_constant:
            return
        others = self._other_sizes(folds) if self.curve is None else None
        for picker in folds.pickers:  # Training on everything needs their memory.
            picker.finish()
        self.costs = self._models.costs(folds.held_out, measured)
        if others is not None:
            self._draw_curve(folds.held_out, measured, others)

    def _least_flattering(self) -> tuple[Folds, list[Indices]]:
        """Included rows may be poor, or may have been chosen with the held-out samples in view.

        Nothing tells which, so choose with them and without them, and take the lower score.
        """
        options = [self._folds(self._splits, self._included[:0], _OTHER_PICKS)]
        if len(self._included) and (splits := self._keeping_included()):
            options.append(self._folds(splits, self._included, _OTHER_PICKS))
        picks = [self._picks(folds, self.level) for folds in options]
        lowest = 0
        if len(options) > 1 and not any(folds.held_out.is_constant for folds in options):
            scores = [
                held_out.leading(held_out.outcomes(self._models.target, own))
                for (held_out, _), own in zip(options, picks, strict=True)
            ]
            lowest = int(np.argmin(scores))
        self.is_chosen_anew = len(self._included) > 0 and lowest == 0
        return options[lowest], picks[lowest]

    def _other_sizes(self, folds: Folds) -> list[Picks] | None:
        if (level := self.level) is None or self._models.network:
            return None
        progress("Choosing fewer and more")
        # Past half of the data there is little left to show, and it is the slowest to measure.
        most, others = max(level, self._budgets.largest // 2), list[Picks]()
        levels = sorted({round(level * factor) for factor in _CURVE_FACTORS} - {level})
        for other in tracked(levels, "Other sizes"):
            if self._budgets.smallest <= other <= most:
                with suppress(ValueError):  # A method or a model may refuse a size not asked for.
                    others.append(self._picks(folds, other, is_quick=True))
        return others

    def _draw_curve(self, held_out: HeldOut, picks: Picks, others: list[Picks]) -> None:
        outcomes = next(iter(self.costs.values())).outcomes
        self.curve = Curve(held_out, self._models.target, outcomes["all"])
        self.curve.add(picks, outcomes["selected"], outcomes["random"])
        for other in others:
            with suppress(ValueError):
                self.curve.measure(other)

    def _picks(self, folds: Folds, level: int | None, *, is_quick: bool = False) -> list[Indices]:
        if level is None:
            return [pick(None) for pick in folds.pickers]
        # A fold keeps as many as were asked for while that is few. As that nears everything it
        # keeps the same share instead, or it would have nothing left to lose.
        missing = 1 - np.mean([len(trial.y) for trial in folds.held_out.trials]) / len(self._train)
        level = round(level * (1 - missing * level / self._budgets.largest * (not self.keeps_all)))
        budget = self._budgets(max(level, self._budgets.smallest))
        return [pick(budget, is_quick=is_quick) for pick in folds.pickers]

    @cached_property
    def _splits(self) -> list[Split]:
        if not self._dataset.can_be_predicted:
            return []
        if len(self._test):
            return [(self._train, self._test)]
        is_one_enough = self._within is not None or self._models.network
        return self._divide(self._train)[: 1 if is_one_enough else None]

    def _divide(self, rows: Indices, *enough: int) -> list[Split]:
        groups = None if self._dataset.groups is None else self._dataset.groups[rows]
        folds = held_out_rows(
            self._dataset.y[rows], groups, self._copies[rows], self._seed, *enough
        )
        return [(rows[train], rows[test]) for train, test in folds]

    def _keeping_included(self) -> list[Split]:
        """Move the included rows, with their groups and copies, to every training side."""
        is_kept = np.isin(self._units(self._train), self._units(self._included))
        kept = self._train[is_kept]
        splits = (
            (np.union1d(train, kept), test[~np.isin(self._copies[test], self._copies[kept])])
            for train, test in self._splits
        )
        return [(train, test) for train, test in splits if len(test)]

    def _folds(self, splits: list[Split], included: Indices, inflation: float = 1) -> Folds:
        trials = [(self._trial(train, test), self._units(test)) for train, test in splits]
        pickers = [
            self._picker(trial, train, included)
            for (trial, _), (train, _) in zip(trials, splits, strict=True)
        ]
        return Folds(HeldOut(trials, self._seed, inflation), pickers)

    def _units(self, rows: Indices) -> Array:
        return (self._copies if self._dataset.groups is None else self._dataset.groups)[rows]

    def _trial(self, train: Indices, test: Indices) -> Trial:
        """Fit the features on some rows, and apply them to others."""
        y = self._dataset.targets
        X, X_test = self._extraction.fit_split(
            take_rows(self._transformed, train), y[train], self._transformed[test]
        )
        return Trial(as_floats(X), y[train], np.asarray(X_test, float), y[test], self._seed)

    def _picker(self, trial: Trial, train: Indices, included: Indices) -> Picker:
        y = trial.y if trial.is_number else None
        if self._dataset.target == "classes" and self._labels is not None:
            y = self._labels[trial.y]
        included, copies = np.searchsorted(train, included), self._found.among(train)
        return Picker(self._selector, trial.X, y, included, copies, is_number=trial.is_number)
