"""How datasets and trials are laid out in result files."""

from pathlib import Path
from typing import Any

import numpy as np

from handful.core.types import Array
from handful.datasets.dataset import PER_SAMPLE, Dataset
from handful.studies.trial import Trial
from handful.workflow.storage import Result, load_result, save_result


def save_dataset(path: Path, about: dict[str, Any], dataset: Dataset) -> None:
    record = {"notes": dataset.notes, "skipped": dataset.skipped}
    save_result(path, about, [(record, {name: getattr(dataset, name) for name in PER_SAMPLE})])


def load_dataset(path: str) -> Dataset:
    arrays: dict[str, Any] = load_result(path).arrays(0)
    return Dataset(**arrays)


def training_samples(dataset: Dataset, split: dict[str, Array]) -> Array:
    """Return a split's training samples, with any that contamination changed."""
    samples = dataset.samples[split["train"]]
    if "spoiled" in split:
        samples[split["is_outlier"]] = split["spoiled"]
    return samples


def load_trial(trials: Result, place: int) -> Trial:
    arrays: dict[str, Any] = trials.arrays(place)
    for name in ("X", "X_test"):
        arrays[name] = arrays[name].astype(np.float64)
    return Trial(**arrays, seed=trials.records[place]["seed"])
