"""Reads a dataset's files into the one form that later steps use."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from handful.core.errors import unknown
from handful.datasets.dataset import Dataset
from handful.workflow.jobs.stored import save_dataset
from handful.workflow.loading import load


def read(output: Path, **source: Any) -> None:
    dataset = read_source(**source)
    print(*dataset.notes, *dataset.skipped, sep="\n")
    save_dataset(output, source, dataset)


def read_source(
    *,
    reader: str,
    paths: list[str],
    options: dict[str, Any],
    take: dict[str, int],
    frames_per_second: float | None,
    folder: str | Path = ".",
) -> Dataset:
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
