"""Reads a dataset's files into the one form that later steps use."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np

from handful.catalogue.sources import read_source
from handful.datasets.dataset import PER_SAMPLE, Dataset
from handful.datasets.features.defaults import default_features
from handful.experiments.workflow.jobs.stored import save_dataset


def read(output: Path, **source: Any) -> None:
    """Store the dataset, with what the plan must learn from it."""
    dataset = read_source(**source)
    print(*dataset.notes, *dataset.skipped, sep="\n")
    found = {"digest": _digest(dataset), "default_features": default_features(dataset)}
    save_dataset(output, source | found | {"target": dataset.target}, dataset)


def _digest(dataset: Dataset) -> str:
    """Hash all that later steps use, which the wording of the notes is not."""
    digest = hashlib.sha256(f"{dataset.kind} {dataset.target} {len(dataset.skipped)}".encode())
    for name in PER_SAMPLE:
        if (array := getattr(dataset, name)) is not None:
            array = np.ascontiguousarray(array.tolist() if array.dtype.kind in "UO" else array)
            digest.update(f"{name} {array.dtype} {array.shape}".encode())
            digest.update(array.data)
    return digest.hexdigest()[:12]
