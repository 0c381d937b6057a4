"""Draws the training and test rows that every method will share, and contaminates them."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from handful.core.errors import InputError
from handful.core.types import Array
from handful.datasets.contamination import contaminate
from handful.datasets.splits import cap, count_repeats, draw_splits
from handful.workflow.jobs.stored import load_dataset
from handful.workflow.storage import load_result, save_result


def split(
    output: Path,
    *,
    dataset: str,
    seed: int,
    rule: dict[str, Any],
    train_sizes: list[int],
    kinds: list[str],
    levels: list[float],
    foreign: str | None = None,
) -> None:
    data = load_dataset(dataset)
    strangers = None if foreign is None else load_dataset(foreign).samples
    skipped = len(load_result(dataset).records[0]["skipped"])
    # The clean training set is the same for every kind, and is run once.
    spoilings = [("none", 0.0)] * (0 in levels) + [(k, v) for k, v in product(kinds, levels) if v]

    def trials() -> Iterator[tuple[dict[str, Any], dict[str, Array | None]]]:
        for number, (rows, test) in enumerate(draw_splits(data, seed, **rule)):
            if len(test) and len(data.classes) < 2:
                raise InputError("This study needs labels of two classes or more.")
            for size in train_sizes or [len(rows)]:
                train = cap(rows, data.codes, size, np.random.RandomState([seed, number, size]))
                record = {
                    "split": number,
                    "n_train": len(train),
                    "n_test": len(test),
                    "test_repeats": count_repeats(data.samples, train, test),
                    "skipped": skipped,
                    "seed": (seed + number) % 2**31,
                }
                arrays = {"train": train, "test": test, "y": data.codes[train]}
                if not spoilings:
                    yield record, dict(arrays)
                for kind, level in spoilings:
                    rng = np.random.RandomState([seed, number, round(1000 * level)])
                    changes = contaminate(
                        data.samples[train], arrays["y"], kind, level, rng, strangers
                    )
                    yield (
                        record | {"contamination": kind, "level": level},
                        arrays
                        | {
                            "y": changes.codes,
                            "is_outlier": changes.is_outlier,
                            "spoiled": changes.samples,
                        },
                    )

    save_result(output, {"dataset": dataset, "rule": rule, "classes": data.classes}, trials())
