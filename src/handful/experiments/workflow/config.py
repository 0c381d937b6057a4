"""The shape of a configuration. docs/configuration.md describes every key."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt, model_validator

from handful.catalogue.entries import Entries, Name, Strict, typed

Share = Annotated[float, Field(gt=0, lt=1)]
Budget = Annotated[PositiveInt | Share, BeforeValidator(typed)]
Kind = Literal["foreign", "labels", "similar_labels", "near_copies", "pixels", "occlusion"]
FROM_STRANGERS = ("foreign", "occlusion")


class Split(Strict):
    per_class: PositiveInt | None = None
    share: Share | None = None
    folds: Annotated[int, Field(ge=2)] | None = None
    standard: bool = False
    repeats: PositiveInt = 1
    first: PositiveInt | None = None
    max_train: PositiveInt | None = None
    max_test: PositiveInt | None = None
    allow_leaks: bool = False

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(map(bool, (self.per_class, self.share, self.folds))) > 1 or (
            self.folds and self.standard
        ):
            raise ValueError("Give one of per_class, share and folds; standard excludes folds.")
        if self.first and not self.standard:
            raise ValueError("`first` goes with `standard: true`.")
        return self

    @property
    def has_test_set(self) -> bool:
        return bool(self.per_class or self.share or self.folds or self.standard)


class Contamination(Strict):
    kinds: list[Kind] = Field(min_length=1)
    levels: list[Annotated[float, Field(ge=0, lt=1)]] = Field(min_length=1)
    foreign: Name = "photo_patches"


class Lineup(Strict):
    """The methods of a study, by the task that they are given."""

    methods: list[Name] = []
    judged: list[Name] = []
    automatic: list[Name] = []
    detectors: list[Name] = []
    selectors: list[Name] = []
    online: list[Name] = []
    unranked: list[Name] = []
    transfer: list[Name] = []
    classifiers: list[Name] = []
    scalings: list[Name] = []
    headline_only: list[Name] = []


OTHER_LISTS = ("classifiers", "scalings", "headline_only")
TASK_LISTS = [name for name in Lineup.model_fields if name not in OTHER_LISTS]


class Benchmark(Lineup):
    """One dataset in one study. A list of methods that it states replaces the study's."""

    dataset: Name
    name: Name | None = None
    title: str | None = None
    suite: str = ""
    features: list[Name] = Field(["auto"], min_length=1)
    split: Split | None = None
    budgets: list[Budget] = []
    headline: Budget | None = None
    train_sizes: list[PositiveInt] = []
    contamination: Contamination | None = None
    also: list[Name] = []

    @model_validator(mode="after")
    def _headline_is_a_budget(self) -> Self:
        if self.headline is not None and self.headline not in self.budgets:
            raise ValueError(f"The headline budget {self.headline} is not among the budgets.")
        return self

    @property
    def label(self) -> str:
        return self.name or self.dataset

    @property
    def sources(self) -> list[str]:
        """Its dataset, then any that its foreign images come from."""
        if self.contamination and set(FROM_STRANGERS) & set(self.contamination.kinds):
            return [self.dataset, self.contamination.foreign]
        return [self.dataset]


class StudyConfig(Lineup):
    control: Name | None = None
    datasets: list[Benchmark] = []


class Figures(Strict):
    """How figures and tables look. The names are of methods; in `labels`, of datasets too."""

    width: Literal["auto", "column", "page"] = "auto"
    methods: list[Name] | None = None
    rest: Literal["grey", "hidden"] = "grey"
    labels: dict[Name, str] = {}
    colours: dict[Name, str] = {}


class Config(Entries):
    run: Name
    seed: int = 0
    time_limit: PositiveFloat = 600
    partial: bool = False
    tables: str | None = None
    compare_with: str = "reports/published"
    studies: list[Name]
    figures: Figures = Figures()

    selection: StudyConfig = StudyConfig()
    outliers: StudyConfig = StudyConfig()
    summaries: StudyConfig = StudyConfig()
    prototypes: StudyConfig = StudyConfig()
    dictionary: StudyConfig = StudyConfig()
    metric: StudyConfig = StudyConfig()
    propagation: StudyConfig = StudyConfig()
    training: StudyConfig = StudyConfig()


def run_name(given: Mapping[str, Any], files: Sequence[Any]) -> str:
    """Name a run after the last configuration file on the command line, unless it says."""
    if "run" in given or given.get("tables"):
        return str(given.get("run", "redrawn"))
    stem = Path(files[-1]).stem if files else "config"
    if stem == "config" and (not files or Path(files[-1]).parent.name == "config"):
        return "demo"
    return re.sub(r"[^A-Za-z0-9-]", "_", stem).strip("_-") or "run"
