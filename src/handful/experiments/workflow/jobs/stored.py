"""How datasets and trials are laid out in result files."""

from pathlib import Path
from typing import Any

import numpy as np

from handful.core.types import Array
from handful.datasets.dataset import PER_SAMPLE, Dataset
from handful.evaluation.trial import Trial
from handful.experiments.workflow.storage import Result, load_result, save_result


def save_dataset(path: Path, about: dict[str, Any], dataset: Dataset) -> None:
    record = {name: getattr(dataset, name) for name in ("kind", "target", "notes", "skipped")}
    save_result(path, about, [(record, {name: getattr(dataset, name) for name in PER_SAMPLE})])


def load_dataset(path: str) -> Dataset:
    stored = load_result(path)
    arrays: dict[str, Any] = stored.arrays(0)
    return Dataset(**arrays, kind=stored.records[0]["kind"], target=stored.records[0]["target"])


def training_samples(dataset: Dataset, split: dict[str, Array]) -> Array:
    """Return a split's training samples, with any that contamination changed."""
    samples = dataset.samples[split["train"]]
    if "corrupted" in split:
        samples[split["is_outlier"]] = split["corrupted"]
    return samples


def load_trial(trials: Result, index: int) -> Trial:
    arrays: dict[str, Any] = trials.arrays(index)
    for name in ("X", "X_test"):
        arrays[name] = arrays[name].astype(np.float64)
    return Trial(**arrays, seed=trials.records[index]["seed"])
