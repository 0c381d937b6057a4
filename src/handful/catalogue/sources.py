"""Reads the files of a dataset's entry."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from handful.catalogue.loading import load
from handful.core.errors import unknown
from handful.datasets.dataset import Dataset


def read_source(
    *,
    reader: str,
    paths: list[str],
    options: dict[str, Any],
    take: dict[str, int],
    frames_per_second: float | None,
    folder: str | Path = ".",
) -> Dataset:
    """Call the entry's reader, and keep the labelled samples that it asks for."""
    dataset: Dataset = load(reader)(*(Path(folder, path) for path in paths), **options)
    if dataset.is_labelled:
        dataset = dataset.without(dataset.labels == "", "no label")
    for label in take:
        if label not in dataset.classes:
            raise unknown("class", label, dataset.classes.tolist())
    if take:
        rows = [np.flatnonzero(dataset.labels == label)[:count] for label, count in take.items()]
        dataset = dataset.subset(np.sort(np.concatenate(rows)))
    if frames_per_second:
        dataset = replace(dataset, times=np.arange(len(dataset)) / frames_per_second)
    return dataset
