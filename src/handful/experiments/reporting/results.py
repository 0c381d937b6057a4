"""A study's tidy tables, as the sections want them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from handful.core.types import Array, Indices, Mask
from handful.experiments.reporting.looks import absent_names, dressed
from handful.experiments.reporting.schema import Look
from handful.rendering.spreadsheets import unescaped

_TEXT = [
    *("dataset", "source", "dataset_title", "suite", "features"),
    *("task", "method", "title", "sweep", "role"),
    *("classifier", "classifier_title", "status", "reason", "warnings", "contamination", "tuned"),
    *("fit_file", "scores_file", "detail", "chosen_for", "classifier_tuned"),
]
_NUMBERS = [
    *("budget", "level", "n_train", "n_test", "test_repeats", "leaks", "skipped", "r2"),
    *("tuning_seconds", "wrapper", "users_own"),
]
_SHOWN = [
    *("benchmark", "benchmark_title", "title", "style", "role", "sweep"),
    *("colour", "is_named", "is_wanted", "hides_rest"),
]


@dataclass(frozen=True)
class FitArtifacts:
    """What lies behind one row: the method's arrays, and the training set that it saw."""

    arrays: dict[str, Array]
    samples: Array
    y: Indices
    classes: Array
    is_outlier: Mask
    is_images: bool


@dataclass(frozen=True)
class Results:
    """A study's measurements.

    Attributes
    ----------
    wrapped : for each method that wraps a selector, that selector's name
    artifacts : None when only the tables are at hand, so that pictures cannot be drawn
    absent : the names that a redraw asked for in vain
    """

    table: pd.DataFrame
    details: pd.DataFrame
    wrapped: Mapping[str, str]
    artifacts: Callable[[Any], FitArtifacts] | None = None
    absent: list[str] = field(default_factory=list)

    @classmethod
    def read(
        cls,
        paths: Sequence[str],
        wrapped: Mapping[str, str],
        artifacts: Callable[[Any], FitArtifacts] | None = None,
        look: Look | None = None,
    ) -> "Results":
        whole = read_table(paths[0])
        table, absent = dressed(whole, look or {}), absent_names(whole, look or {})
        # A benchmark is a dataset under one feature set.
        is_plain = table.groupby("dataset").features.transform("nunique") == 1
        table["benchmark"] = table.dataset.where(is_plain, table.dataset + "-" + table.features)
        long_titles = table.dataset_title + ", " + table.features
        mark = table.shaped_defaults.map({True: "†", False: ""})
        table["benchmark_title"] = table.dataset_title.where(is_plain, long_titles) + mark
        keys = ["dataset", "features", "task", "method"]
        shown = table[[*keys, *_SHOWN]]
        details = (
            read_table(paths[1]) if len(paths) > 1 else table.iloc[:0, :0].reindex(columns=_TEXT)
        )
        details = details.drop(columns=shown.columns.difference(keys), errors="ignore")
        details = details.merge(shown.drop_duplicates(keys), on=keys)
        return cls(table, details, wrapped, artifacts, absent)

    @cached_property
    def measured(self) -> pd.DataFrame:
        """The rows that have a result."""
        return self.table[self.table.status == "ok"]

    @property
    def plain_details(self) -> pd.DataFrame:
        """The details of fits on clean data that are no part of a sweep."""
        return self.details[(self.details.contamination == "") & (self.details.sweep == "")]

    def rows(self, *tasks: str) -> pd.DataFrame:
        """The measured rows of some tasks (by default `methods`), on clean data and unswept."""
        return self._of(tasks, self.measured.contamination == "")

    def contaminated(self, *tasks: str) -> pd.DataFrame:
        """The same, for the benchmarks of contamination."""
        return self._of(tasks, self.measured.contamination != "")

    def _of(self, tasks: Sequence[str], wanted: pd.Series) -> pd.DataFrame:
        rows = self.measured[wanted & self.measured.task.isin(tasks or ["methods"])]
        if "methods" in tasks:  # One that other tasks run too counts as it does there: tuned.
            keys, listed = ["benchmark", "given_title"], self.table[self.table.task == "methods"]
            is_listed = pd.MultiIndex.from_frame(rows[keys]).isin(listed.set_index(keys).index)
            rows = rows[(rows.task == "methods") | ~is_listed]
        return rows[rows.sweep == ""]


def read_table(path: str) -> pd.DataFrame:
    """Read a tidy table. Its text columns hold "" where they are empty or absent."""
    frame = pd.read_csv(path, dtype=dict.fromkeys(_TEXT, str), keep_default_na=False, na_values="")
    frame = frame.reindex(columns=frame.columns.union([*_TEXT, *_NUMBERS], sort=False))
    frame[_TEXT] = frame[_TEXT].astype("string").fillna("").apply(unescaped).astype(str)
    return frame


def benchmarks(rows: pd.DataFrame) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Yield each benchmark's name, title and rows, in the configuration's order."""
    for (name, title), own in rows.groupby(["benchmark", "benchmark_title"], sort=False):
        yield name, title, own


def suites(rows: pd.DataFrame) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Yield each suite's ending for the names of files, its title and its rows.

    Datasets with other classifiers cannot be averaged with the rest, and stand apart.
    """
    judges = rows.groupby("benchmark").classifier.transform(lambda names: str(sorted(set(names))))
    for number, ((suite, _), own) in enumerate(rows.groupby(["suite", judges], sort=False), 1):
        if suite and len(own) == (rows.suite == suite).sum():
            title = suite
        elif (count := own.benchmark.nunique()) > 1:
            title = f"{count} {'other ' * (number > 1)}datasets"
        else:
            title = own.benchmark_title.iloc[0]
        yield f"_suite{number}" * (number > 1), title, own


def at_headline(rows: pd.DataFrame) -> pd.DataFrame:
    """Keep each dataset's headline budget, and the methods that have no budget."""
    return rows[(rows.budget == rows.headline_budget) | rows.budget.isna()]


def self_scored(rows: pd.DataFrame) -> pd.DataFrame:
    """Keep the rows in which a method made the predictions itself."""
    return rows[rows.classifier == "own"]


def per_fit(rows: pd.DataFrame) -> pd.DataFrame:
    """Keep one row per fit, for what does not depend on the classifier."""
    return rows.drop_duplicates(["benchmark", "method", "fit_file", "fit_record"])


def control_of(rows: pd.DataFrame) -> str:
    """Return the title of the method that the others are tested against."""
    controls = rows[rows.role == "control"]
    return (rows if controls.empty else controls).title.iloc[0]


def score_matrix(rows: pd.DataFrame, value: str = "accuracy") -> pd.DataFrame:
    """Return a mean for each dataset and method. Feature sets of one dataset are averaged too.

    A method that lacks a split has none, since the splits that it has may be the easy ones.
    """
    groups = rows.groupby(["source", "benchmark", "title"], sort=False)
    n_splits = groups.split.nunique()
    is_whole = n_splits == n_splits.groupby("benchmark").transform("max")
    by_features = groups[value].mean().where(is_whole)
    scores = by_features.groupby(["source", "title"], sort=False).mean(skipna=False)
    # Rounding lets equal accuracies tie, whatever order they were summed in.
    return (
        scores.round(10).unstack().reindex(index=rows.source.unique(), columns=rows.title.unique())
    )


def splits_of(rows: pd.DataFrame) -> str:
    """Say how many splits each benchmark has."""
    counts = rows.groupby("benchmark").split.nunique()
    if counts.min() < counts.max():
        return f"{counts.min()} to {counts.max()} splits"
    return "one split" if counts.max() == 1 else f"{counts.max()} splits"
