"""What the plan tells each job. It is kept as JSON, so a job on a cluster plans nothing."""

import json
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict

from handful.catalogue.loading import Spec
from handful.experiments.workflow.measurements import Cell


class Download(TypedDict):
    dataset: str
    files: list[dict[str, Any]]
    folder: str


class Reading(TypedDict):
    """`source` holds the arguments of `read_source`; `summary` is the file to describe it in."""

    dataset: str
    source: dict[str, Any]
    summary: str
    needs: list[str]


class Summary(TypedDict):
    """What the plan must learn from a reading. `file` is named by its content."""

    file: str
    default_features: str
    target: str
    rows: int
    classes: int
    sources: list[str]


class Split(TypedDict):
    """One training set: a draw of the rule, perhaps cut to a size and contaminated."""

    number: int
    size: int | None
    contamination: tuple[str, float] | None


class Splitting(TypedDict):
    """How a benchmark's splits are drawn. `corruption` names the function that damages images."""

    dataset: str
    foreign: str | None
    seed: int
    rule: dict[str, Any]
    corruption: str | None


class FeatureSet(TypedDict):
    """`trials` maps the file of each trial to that of its split. `sources` has any originals."""

    steps: list[Spec]
    sources: list[str]
    trials: dict[str, str]


class Trials(TypedDict):
    splitting: Splitting
    splits: dict[str, Split]
    feature_sets: list[FeatureSet]
    needs: list[str]


class Batch(TypedDict):
    """`cores` is its share of the machine, and `needs` the environments of its commands.

    `users_files` has, for each cell's folder, the hashes of the user's files that it runs.
    """

    cells: list[Cell]
    users_files: dict[str, dict[str, str]]
    is_partial: bool
    cores: int
    needs: list[str]


def read_worklist(path: str | PathLike[str]) -> Any:
    return json.loads(Path(path).read_bytes())
