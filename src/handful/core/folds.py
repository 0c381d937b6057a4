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
    copies: Indices | None = None,
    always_train: Literal["singletons", "one per class"] | None = None,
) -> list[tuple[Indices, Indices]]:
    """Return stratified training and test rows for each fold. No group falls on both sides.

    Nor do samples with the same number in `copies`. They share a fold; or, if their groups keep
    them from that, they are not tested.

    Without groups, `always_train` names samples that are never held out, so that every fold
    trains on every class. Classes of any size then do, and a fold may have nothing to test.
    """
    copies = np.arange(len(y)) if copies is None else copies
    if groups is not None:
        _require(n_folds, len(np.unique(groups)), "groups")
        folds = StratifiedGroupKFold(n_folds, shuffle=True, random_state=rng).split(y, y, groups)
        return [(train, test[~np.isin(copies[test], copies[train])]) for train, test in folds]

    _, first, owners = np.unique(copies, return_index=True, return_inverse=True)
    numbers, labels = np.full(len(first), -1), y[first]
    if always_train:
        # scikit-learn's splitters hold every sample out once, and refuse very small classes.
        for class_id, rows in enumerate(class_members(labels)):
            dealt = rng.permutation(rows)[int(always_train == "one per class" or len(rows) == 1) :]
            numbers[dealt] = (class_id + np.arange(len(dealt))) % n_folds
        for rows in filter(len, class_members(y)):  # A class may consist of other classes' copies.
            if np.ptp(numbers[owners[rows]]) == 0:
                numbers[owners[rows[0]]] = -1
    else:
        _require(n_folds, np.bincount(labels).max(), "distinct samples in the largest class")
        splitter = StratifiedKFold(n_folds, shuffle=True, random_state=rng)
        for number, (_, test) in enumerate(splitter.split(labels, labels)):
            numbers[test] = number
    numbers = numbers[owners]
    return [(np.flatnonzero(numbers != f), np.flatnonzero(numbers == f)) for f in range(n_folds)]


def _require(n_folds: int, n_units: int, kind: str) -> None:
    if n_units < n_folds:
        raise InputError(f"{n_folds} folds need as many {kind}, but there are {n_units}.")


def cap(rows: Indices, y: Indices, limit: int | None, rng: np.random.RandomState) -> Indices:
    """Keep `limit` of `rows` at random, in the classes' shares and with every class first."""
    if limit is None or len(rows) <= limit:
        return rows
    turns = np.empty(len(rows))
    for own in class_members(y[rows]):
        turns[own] = rng.permutation(len(own)) / max(len(own), 1)
    return np.sort(rows[np.argsort(turns, kind="stable")[:limit]])
