"""How datasets are laid out in result files."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np

from handful.core.types import Array
from handful.datasets.dataset import PER_SAMPLE, Dataset
from handful.datasets.schema import Column
from handful.experiments.workflow.storage import load_result

_FACTS = ("kind", "target", "notes", "skipped", "sources", "original_side", "window")


def laid_out(dataset: Dataset) -> tuple[dict[str, Any], dict[str, Array | None]]:
    """Return a dataset as a record and arrays. Words go as JSON, since their lengths differ."""
    record = {name: getattr(dataset, name) for name in _FACTS}
    record["schema"] = list(map(asdict, dataset.schema))
    arrays = {name: getattr(dataset, name) for name in PER_SAMPLE}
    if dataset.words is not None:
        arrays["words"] = np.frombuffer(json.dumps(dataset.words.tolist()).encode(), np.uint8)
    return record, arrays | {"contents": dataset.contents if dataset.sources else None}


def load_dataset(path: str) -> Dataset:
    stored = load_result(path)
    record, arrays = stored.records[0], dict[str, Any](stored.arrays(0))
    if "words" in arrays:
        arrays["words"] = np.array(json.loads(arrays["words"].tobytes()), dtype=object)
    return Dataset(
        **arrays,
        kind=record["kind"],
        target=record["target"],
        schema=tuple(Column(**column) for column in record["schema"]),
        sources=tuple(record["sources"]),
        original_side=record["original_side"],
        window=record["window"] and tuple(record["window"]),
    )


def training_samples(dataset: Dataset, split: dict[str, Array]) -> Array:
    """Return a split's training samples, with any that contamination changed."""
    samples = dataset.samples[split["train"]]
    if "corrupted" in split:
        samples[split["is_outlier"]] = split["corrupted"]
    return samples
