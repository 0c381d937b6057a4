"""A study's tidy tables, as the sections want them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from handful.core.types import Array, Indices, Mask
from handful.experiments.reporting.schema import MEASUREMENT_KEYS
from handful.rendering.spreadsheets import unescaped

_TEXT = [
    *("dataset", "source", "dataset_title", "suite", "features"),
    *("task", "method", "title", "sweep", "role"),
    *("classifier", "classifier_title", "status", "reason", "warnings", "contamination", "tuned"),
    *("fit_file", "scores_file", "detail"),
]
_NUMBERS = ["budget", "level", "n_train", "test_repeats", "leaks", "skipped", "r2", "wrapper"]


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
    """

    table: pd.DataFrame
    details: pd.DataFrame
    wrapped: Mapping[str, str]
    artifacts: Callable[[Any], FitArtifacts] | None = None

    @classmethod
    def read(
        cls,
        paths: Sequence[str],
        wrapped: Mapping[str, str],
        artifacts: Callable[[Any], FitArtifacts] | None = None,
    ) -> "Results":
        table = read_table(paths[0])
        # A benchmark is a dataset under one feature set.
        is_plain = table.groupby("dataset").features.transform("nunique") == 1
        table["benchmark"] = table.dataset.where(is_plain, table.dataset + "-" + table.features)
        long_titles = table.dataset_title + ", " + table.features
        mark = table.shaped_defaults.map({True: "†", False: ""})
        table["benchmark_title"] = table.dataset_title.where(is_plain, long_titles) + mark
        keys = ["dataset", "features", "task", "method"]
        shown = table[[*keys, "benchmark", "benchmark_title", "title", "style", "role", "sweep"]]
        details = (
            read_table(paths[1]) if len(paths) > 1 else table.iloc[:0, :0].reindex(columns=_TEXT)
        )
        details = details.drop(columns=shown.columns.difference(keys), errors="ignore")
        return cls(table, details.merge(shown.drop_duplicates(keys), on=keys), wrapped, artifacts)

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
        # A method that two tasks both ran counts once.
        return rows[rows.sweep == ""].drop_duplicates([k for k in MEASUREMENT_KEYS if k != "task"])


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
    """Return a mean for each dataset and method. Feature sets of one dataset are averaged too."""
    by_features = rows.groupby(["source", "benchmark", "title"], sort=False)[value].mean()
    # Rounding lets equal accuracies tie, whatever order they were summed in.
    scores = by_features.groupby(["source", "title"], sort=False).mean().round(10).unstack()
    return scores.reindex(index=rows.source.unique(), columns=rows.title.unique())
