"""Cross-validation folds. Every part of Handful that holds samples out draws them here."""

from typing import Literal

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from handful.core.checks import class_members
from handful.core.errors import InputError
from handful.core.types import Array, Indices


def draw_folds(
    y: Indices,
    n_folds: int,
    rng: np.random.RandomState,
    groups: Array | None = None,
    *,
    always_train: Literal["singletons", "one per class"] | None = None,
) -> list[tuple[Indices, Indices]]:
    """Return stratified training and test rows for each fold. No group falls on both sides.

    Without groups, `always_train` names samples that are never held out, so that every fold
    trains on every class. Classes of any size then do, and a fold may have nothing to test.
    """
    if groups is None and always_train:
        # scikit-learn's splitters hold every sample out once, and refuse very small classes.
        folds = np.full(len(y), -1)
        for class_id, rows in enumerate(class_members(y)):
            dealt = rng.permutation(rows)[int(always_train == "one per class" or len(rows) == 1) :]
            folds[dealt] = (class_id + np.arange(len(dealt))) % n_folds
        return [(np.flatnonzero(folds != f), np.flatnonzero(folds == f)) for f in range(n_folds)]

    units = np.bincount(y).max() if groups is None else len(np.unique(groups))
    if units < n_folds:
        kind = "samples in the largest class" if groups is None else "groups"
        raise InputError(f"{n_folds} folds need as many {kind}, but there are {units}.")
    splitter = StratifiedKFold if groups is None else StratifiedGroupKFold
    return list(splitter(n_folds, shuffle=True, random_state=rng).split(y, y, groups))


def cap(rows: Indices, y: Indices, limit: int | None, rng: np.random.RandomState) -> Indices:
    """Keep `limit` of `rows` at random, in the classes' shares and with every class first."""
    if limit is None or len(rows) <= limit:
        return rows
    turns = np.empty(len(rows))
    for own in class_members(y[rows]):
        turns[own] = rng.permutation(len(own)) / max(len(own), 1)
    return np.sort(rows[np.argsort(turns, kind="stable")[:limit]])
