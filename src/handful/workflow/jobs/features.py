"""Computes one feature set for every trial of a dataset."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from handful.core.types import Array
from handful.datasets.features.extraction import Extraction
from handful.workflow.jobs.stored import load_dataset
from handful.workflow.loading import Spec, build
from handful.workflow.storage import load_result, save_result


def extract(output: Path, *, dataset: str, splits: str, steps: list[Spec]) -> None:
    data, drawn = load_dataset(dataset), load_result(splits)
    arrays = [drawn.arrays(place) for place in range(len(drawn.records))]
    built = [build(step, drawn.records[0]["seed"]) for step in steps]
    extraction = Extraction(built, data.is_images)
    used = np.unique(
        np.concatenate([split[side] for split in arrays for side in ("train", "test")])
    )
    described = extraction.describe(data.samples[used])
    precision = np.float32 if data.is_images else np.float64

    def trials() -> Iterator[tuple[dict[str, Any], dict[str, Array | None]]]:
        for record, split in zip(drawn.records, arrays, strict=True):
            X, X_test = (
                described[np.searchsorted(used, split[side])] for side in ("train", "test")
            )
            if "spoiled" in split:
                X[split["is_outlier"]] = extraction.describe(split["spoiled"])
            X, X_test = extraction.fit(X, split["y"], X_test)
            yield (
                record,
                {
                    "X": X.astype(precision),
                    "y": split["y"],
                    "X_test": X_test.astype(precision),
                    "y_test": data.codes[split["test"]],
                    "is_outlier": split.get("is_outlier"),
                    "groups": None if data.groups is None else data.groups[split["train"]],
                    "times": None if data.times is None else data.times[split["train"]],
                },
            )

    save_result(output, drawn.about | {"splits": splits, "steps": steps}, trials())
