"""Draws the training and test rows that every method will share, and contaminates them."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from handful.catalogue.loading import load
from handful.core.duplicates import repeats_training
from handful.core.errors import InputError
from handful.core.folds import cap
from handful.core.types import Array
from handful.datasets.contamination import contaminate
from handful.evaluation.copies import copies_in
from handful.evaluation.splits import draw_splits
from handful.experiments.workflow.jobs.stored import load_dataset
from handful.experiments.workflow.storage import load_result, save_result


def split(
    output: Path,
    *,
    dataset: str,
    seed: int,
    rule: dict[str, Any],
    train_sizes: list[int],
    kinds: list[str],
    levels: list[float],
    corruption: str | None = None,
    foreign: str | None = None,
) -> None:
    """`corruption` names the function that damages images, if any of `kinds` needs it."""
    data = load_dataset(dataset)
    strangers = data if foreign is None else load_dataset(foreign)
    if corruption and not data.is_images:
        raise InputError("Corrupted pixels, foreign images and occlusion need images, not rows.")
    if corruption and not strangers.is_images:
        raise InputError("Foreign images and occlusion need a dataset of images as `foreign`.")
    corrupt = {
        kind: partial(load(corruption), kind=kind, foreign=strangers.samples)
        for kind in kinds
        if corruption and kind in ("foreign", "pixels", "occlusion")
    }
    skipped = len(load_result(dataset).records[0]["skipped"])
    # The clean training set is the same for every kind, and is run once.
    contaminations = [("none", 0.0)] * (0 in levels) + [
        (k, v) for k, v in product(kinds, levels) if v
    ]

    rule, copies, values = dict(rule), np.arange(len(data)), data.values
    has_test_set = bool({"per_class", "share", "folds", "standard"} & set(rule))
    if not rule.pop("allow_leaks", False) and has_test_set:
        copies = copies_in(data).groups

    def trials() -> Iterator[tuple[dict[str, Any], dict[str, Array | None]]]:
        for number, (rows, test) in enumerate(draw_splits(data, seed, **rule, copies=copies)):
            if len(test) and not data.can_be_predicted:
                raise InputError("This study needs labels of two classes or more.")
            offered = data.test_mask if rule.get("standard") else np.ones(len(data), dtype=bool)
            leaks = np.setdiff1d(np.flatnonzero(offered & np.isin(copies, copies[rows])), rows)
            if len(leaks):
                print(f"Split {number}: left out as copies of training samples:", *data.ids[leaks])
            for size in train_sizes or [len(rows)]:
                train = cap(rows, data.y, size, np.random.RandomState([seed, number, size]))
                record = {
                    "split": number,
                    "n_train": len(train),
                    "n_test": len(test),
                    "test_repeats": repeats_training(values[train], values[test]).sum(),
                    "leaks": len(leaks),
                    "skipped": skipped,
                    "seed": (seed + number) % 2**31,
                }
                arrays = {"train": train, "test": test, "leaks": leaks, "y": data.targets[train]}
                if not contaminations:
                    yield record, dict(arrays)
                for kind, level in contaminations:
                    rng = np.random.RandomState([seed, number, round(1000 * level)])
                    changes = contaminate(
                        data.samples[train], arrays["y"], level, rng, corrupt.get(kind, kind)
                    )
                    yield (
                        record | {"contamination": kind, "level": level},
                        arrays
                        | {
                            "y": changes.y,
                            "is_outlier": changes.is_outlier,
                            "corrupted": changes.samples,
                        },
                    )

    save_result(output, {"dataset": dataset, "rule": rule, "classes": data.classes}, trials())
