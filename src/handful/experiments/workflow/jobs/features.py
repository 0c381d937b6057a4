"""Computes one feature set for the trials of a dataset that lack it."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from handful.catalogue.loading import build
from handful.datasets.dataset import Dataset
from handful.datasets.features.extraction import Extraction
from handful.experiments.workflow.jobs.stored import load_dataset
from handful.experiments.workflow.storage import load_result, save_result
from handful.experiments.workflow.worklists import FeatureSet, Splitting


def extract(how: Splitting, features: FeatureSet) -> None:
    missing = {f: load_result(s) for f, s in features["trials"].items() if not Path(f).exists()}
    if not missing:
        return
    data = replace(load_dataset(how["dataset"]), sources=tuple(features["sources"]))
    splits = {file: drawn.arrays(0) for file, drawn in missing.items()}
    extraction = Extraction([build(step, how["seed"]) for step in features["steps"]])
    sides = ("train", "test")
    used = np.unique(np.concatenate([split[side] for split in splits.values() for side in sides]))
    transformed = extraction.transform(data.subset(used))
    precision = np.float32 if data.is_images else np.float64

    for file, split in splits.items():
        X, X_test = (transformed[np.searchsorted(used, split[side])] for side in sides)
        if "corrupted" in split:
            X[split["is_outlier"]] = extraction.transform(Dataset.of(split["corrupted"]))
        X, X_test = extraction.fit_split(X, split["y"], X_test)
        arrays = {
            "X": X.astype(precision),
            "y": split["y"],
            "X_test": X_test.astype(precision),
            "y_test": data.targets[split["test"]],
            "is_outlier": split.get("is_outlier"),
            "groups": None if data.groups is None else data.groups[split["train"]],
            "times": None if data.times is None else data.times[split["train"]],
        }
        drawn = missing[file]
        about = drawn.about | {"splits": features["trials"][file], "steps": features["steps"]}
        save_result(Path(file), about, [(drawn.records[0], arrays)])
