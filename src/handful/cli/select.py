"""`handful select`: the few to keep, what that costs, and which ones are junk."""

import warnings
from argparse import Namespace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from handful.cli.copying import copy_out
from handful.cli.inputs import (
    extraction_for,
    load_input,
    look_alikes,
    progress,
    reader_options,
    selector_named,
)
from handful.cli.output import OutputFolder
from handful.core.budget import budget_parameter, share_out
from handful.core.checks import class_members
from handful.core.errors import InputError
from handful.core.types import Array, Indices
from handful.datasets.dataset import Dataset
from handful.datasets.features.extraction import Extraction
from handful.reporting.shortlist import Shortlist, shortlist_page, summary_lines
from handful.reporting.spreadsheets import write_csv
from handful.selection.base import SelectionWarning
from handful.selection.wrapping import picks_of, run_selector
from handful.studies.budgets import smallest_budget
from handful.studies.holdout import Cost, held_out_rows, measure_cost
from handful.studies.trial import Trial

_FILES = ("selected.csv", "rejected.csv", "report.html")


def select(options: Namespace) -> None:
    folder = OutputFolder(options.out, "select", options.input, _FILES)
    selector = selector_named(options.method or "margin", options.seed)
    _check_size(options, selector)
    everything = _usable(load_input(options), options)
    if everything.times is not None and not options.method:
        selector = selector_named("shot_medoids", options.seed)
    features, extraction = extraction_for(options, everything)
    progress(f"Computing features ({features}) of {len(everything):,} samples")
    job = _Job(options, everything, extraction, selector)

    cost = job.cost()
    progress("Choosing from all samples")
    whole = job.trial(job.train, job.train[:0])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        picks = job.choose(whole)
    dataset = everything.subset(job.train)
    shortlist = Shortlist(
        source=options.input.resolve().name,
        method=type(selector).__name__,
        features=features,
        dataset=dataset,
        X=whole.X,
        picks=picks,
        rejected=getattr(selector, "rejected_", {}),
        cost=cost,
        has_test_set=everything.is_test is not None,
        within=options.within,
        warnings=[*look_alikes(dataset.classes), *dict.fromkeys(str(w.message) for w in caught)],
    )
    progress("Writing the report")
    with folder.replacing() as draft:
        write_csv(_selected_rows(shortlist), draft / "selected.csv")
        write_csv(shortlist.rejects().drop(columns="row"), draft / "rejected.csv")
        (draft / "report.html").write_text(shortlist_page(shortlist), encoding="utf-8")
        if options.copy:
            copy_out(options.input, reader_options(options), dataset.subset(picks), draft)
    print(*summary_lines(shortlist), f"See {options.out / 'report.html'}", sep="\n")


def _check_size(options: Namespace, selector: Any) -> None:
    if not hasattr(selector, "fit") or not hasattr(selector, "get_params"):
        raise InputError(f"--method {options.method} is not a selector.")
    is_given = any(size is not None for size in (options.per_class, options.count, options.within))
    if budget_parameter(selector) and not is_given:
        raise InputError("Say how many to keep, with --per-class, --count or --within.")
    if is_given and not budget_parameter(selector):
        raise InputError(f"{options.method} chooses its own size; leave out the budget.")


def _usable(dataset: Dataset, options: Namespace) -> Dataset:
    if dataset.is_test is not None and dataset.is_labelled:
        tested, known = (
            set(dataset.labels[rows]) - {""} for rows in (dataset.is_test, ~dataset.is_test)
        )
        if tested.isdisjoint(known):
            raise InputError("The test set has no label that the training set has too.")
        dataset = dataset.without(
            dataset.is_test & (dataset.labels == ""), "in the test set: no label"
        )
    if dataset.is_labelled:
        dataset = dataset.without(dataset.labels == "", "no label")
    if len(dataset.classes) < 2 and (options.within is not None or options.test):
        raise InputError("--within and --test measure accuracy, which needs two classes or more.")
    if not dataset.is_labelled and options.per_class:
        raise InputError("--per-class needs labels, and none were found. Use --count, or --label.")
    if not dataset.is_images and len(dataset.classes) > max(20, len(dataset) / 2):
        raise InputError(
            f"The label has {len(dataset.classes):,} values in {len(dataset):,} samples, so it is "
            "no class. Name another with --label, or give --label none."
        )
    return dataset


class _Job:
    """One dataset, one selector, and the size that was asked for."""

    def __init__(
        self, options: Namespace, dataset: Dataset, extraction: Extraction, selector: Any
    ) -> None:
        self._options, self._dataset, self._selector = options, dataset, selector
        self._extraction, self._described = extraction, extraction.describe(dataset.samples)
        self._per_class = options.per_class
        self._is_test = np.zeros(len(dataset), bool) if dataset.is_test is None else dataset.is_test
        self.train = np.flatnonzero(~self._is_test)
        if len(self.train) == 0:
            raise InputError("No training sample is left to choose from.")
        if options.count:  # Refuse an impossible count before the work starts.
            share_out(options.count, np.unique(dataset.codes[self.train], return_counts=True)[1])

    def trial(self, train: Indices, test: Indices) -> Trial:
        codes, groups = self._dataset.codes, self._dataset.groups
        X, X_test = self._extraction.fit(
            self._described[train], codes[train], self._described[test]
        )
        own_groups = None if groups is None else groups[train]
        X, X_test = (np.asarray(rows, dtype=np.float64) for rows in (X, X_test))
        return Trial(X, codes[train], X_test, codes[test], self._options.seed, groups=own_groups)

    def choose(self, trial: Trial) -> Indices:
        present, sizes = np.unique(trial.y, return_counts=True)
        budget: Any = self._per_class
        labels = self._dataset.classes[trial.y] if self._dataset.is_labelled else None
        if self._options.count:
            names, counts = (
                self._dataset.classes[present].tolist(),
                share_out(self._options.count, sizes),
            )
            budget = (
                self._options.count
                if labels is None
                else dict(zip(names, counts.tolist(), strict=True))
            )
        if name := budget_parameter(self._selector):
            self._selector.set_params(**{name: budget})
        try:
            run_selector(self._selector, trial.X, labels)
            return picks_of(self._selector, len(trial.X))
        except (ValueError, TypeError) as error:
            hint = " It may need --per-class, not a count for each." * isinstance(budget, dict)
            raise InputError(f"{type(self._selector).__name__}: {error}.{hint}") from error

    def cost(self) -> Cost | None:
        """Measure on held-out samples, and for --within settle the budget without them."""
        codes, groups, seed = self._dataset.codes, self._dataset.groups, self._options.seed
        if len(self._dataset.classes) < 2:
            return None
        splits = [(self.train, np.flatnonzero(self._is_test))]
        if not self._is_test.any():
            is_searched = self._options.within is not None
            splits = list(islice(held_out_rows(codes, groups, seed), 1 if is_searched else None))
        units: Array = np.arange(len(codes)) if groups is None else groups
        trials = [(self.trial(train, test), units[test]) for train, test in splits]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", SelectionWarning)
            if self._options.within is not None:
                if not trials:
                    raise InputError("--within needs enough samples, or groups, to hold some out.")
                self._per_class = smallest_budget(trials[0][0], self._options.within, self._try)
            progress("Measuring on held-out samples")
            return measure_cost(trials, self.choose, seed) if trials else None

    def _try(self, trial: Trial, per_class: int) -> Indices:
        if per_class != self._per_class:
            progress(f"Trying {per_class} a class")
        self._per_class = per_class
        return self.choose(trial)


def _selected_rows(shortlist: Shortlist) -> pd.DataFrame:
    chosen = shortlist.dataset.subset(shortlist.picks)
    ranks = np.empty(len(chosen), dtype=int)
    for rows in class_members(chosen.codes) if len(chosen) else []:
        ranks[rows] = 1 + np.arange(len(rows))
    return pd.DataFrame(
        {"index": chosen.positions, "id": chosen.ids, "label": chosen.labels, "rank": ranks}
    )
