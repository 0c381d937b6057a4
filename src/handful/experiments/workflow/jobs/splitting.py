"""Draws the training and test rows that every method will share, and contaminates them."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from handful.catalogue.loading import load
from handful.core.duplicates import repeats_training
from handful.core.errors import InputError
from handful.core.folds import cap
from handful.datasets.contamination import contaminate
from handful.evaluation.copies import copies_in
from handful.evaluation.splits import draw_splits
from handful.experiments.workflow.jobs.stored import load_dataset
from handful.experiments.workflow.storage import load_result, save_result
from handful.experiments.workflow.worklists import Split, Splitting


def split(how: Splitting, wanted: Mapping[str, Split]) -> None:
    """Store those of the splits that are missing, each in its file."""
    missing = {file: one for file, one in wanted.items() if not Path(file).exists()}
    if not missing:
        return
    data, seed, rule = load_dataset(how["dataset"]), how["seed"], dict(how["rule"])
    strangers = load_dataset(how["foreign"]) if how["foreign"] else data
    corrupt = {}
    if how["corruption"]:
        if not data.is_images:
            raise InputError(
                "Corrupted pixels, foreign images and occlusion need images, not rows."
            )
        if not strangers.is_images:
            raise InputError("Foreign images and occlusion need a dataset of images as `foreign`.")
        damage = partial(load(how["corruption"]), foreign=strangers.samples)
        corrupt = {kind: partial(damage, kind=kind) for kind in ("foreign", "pixels", "occlusion")}
    skipped = len(load_result(how["dataset"]).records[0]["skipped"])

    copies, values = np.arange(len(data)), data.values
    has_test_set = bool({"per_class", "share", "folds", "standard"} & set(rule))
    if not rule.pop("allow_leaks", False) and has_test_set:
        copies = copies_in(data).groups
    repeats = 1 + max(one["number"] for one in missing.values()) // rule.get("folds", 1)
    drawn = list(draw_splits(data, seed, **rule, repeats=repeats, copies=copies))
    offered = data.test_mask if rule.get("standard") else np.ones(len(data), dtype=bool)
    about = {"dataset": how["dataset"], "rule": rule, "classes": data.classes}

    for file, one in missing.items():
        number = one["number"]
        rows, test = drawn[number]
        if len(test) and not data.can_be_predicted:
            raise InputError("This study needs labels of two classes or more.")
        leaks = np.setdiff1d(np.flatnonzero(offered & np.isin(copies, copies[rows])), rows)
        if len(leaks):
            print(f"Split {number}: left out as copies of training samples:", *data.ids[leaks])
        size = one["size"] or len(rows)
        train = cap(rows, data.y, size, np.random.RandomState([seed, number, size]))
        record: dict[str, Any] = {
            "split": number,
            "n_train": len(train),
            "n_test": len(test),
            "test_repeats": repeats_training(values[train], values[test]).sum(),
            "leaks": len(leaks),
            "skipped": skipped,
            "seed": (seed + number) % 2**31,
        }
        arrays: dict[str, Any] = {"train": train, "test": test, "leaks": leaks}
        arrays["y"] = data.targets[train]
        if one["contamination"]:
            kind, level = one["contamination"]
            rng = np.random.RandomState([seed, number, round(1000 * level)])
            made = contaminate(
                data.samples[train], arrays["y"], level, rng, corrupt.get(kind, kind)
            )
            record |= {"contamination": kind, "level": level}
            arrays |= {"y": made.y, "is_outlier": made.is_outlier, "corrupted": made.samples}
        save_result(Path(file), about, [(record, arrays)])
