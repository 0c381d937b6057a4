"""Computes one feature set for every trial of a dataset."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from handful.catalogue.loading import Spec, build
from handful.core.types import Array
from handful.datasets.dataset import Dataset
from handful.datasets.features.extraction import Extraction
from handful.experiments.workflow.jobs.stored import load_dataset
from handful.experiments.workflow.storage import load_result, save_result


def extract(output: Path, *, dataset: str, splits: str, steps: list[Spec]) -> None:
    data, drawn = load_dataset(dataset), load_result(splits)
    arrays = [drawn.arrays(index) for index in range(len(drawn.records))]
    built = [build(step, drawn.records[0]["seed"]) for step in steps]
    extraction = Extraction(built)
    used = np.unique(
        np.concatenate([split[side] for split in arrays for side in ("train", "test")])
    )
    if any("corrupted" in split for split in arrays):  # Their lower resolution must not tell.
        data = replace(data, sources=())
    transformed = extraction.transform(data.subset(used))
    precision = np.float32 if data.is_images else np.float64

    def trials() -> Iterator[tuple[dict[str, Any], dict[str, Array | None]]]:
        for record, split in zip(drawn.records, arrays, strict=True):
            X, X_test = (
                transformed[np.searchsorted(used, split[side])] for side in ("train", "test")
            )
            if "corrupted" in split:
                X[split["is_outlier"]] = extraction.transform(Dataset.of(split["corrupted"]))
            X, X_test = extraction.fit_split(X, split["y"], X_test)
            yield (
                record,
                {
                    "X": X.astype(precision),
                    "y": split["y"],
                    "X_test": X_test.astype(precision),
                    "y_test": data.targets[split["test"]],
                    "is_outlier": split.get("is_outlier"),
                    "groups": None if data.groups is None else data.groups[split["train"]],
                    "times": None if data.times is None else data.times[split["train"]],
                },
            )

    save_result(output, drawn.about | {"splits": splits, "steps": steps}, trials())
