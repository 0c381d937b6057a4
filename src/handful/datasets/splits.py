"""Training and test rows, drawn once and shared by every method."""

from collections.abc import Iterator

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from handful.core.checks import class_members
from handful.core.errors import InputError
from handful.core.types import Array, Indices
from handful.datasets.dataset import Dataset

_GROUP_FOLDS = 3


def draw_splits(
    dataset: Dataset,
    seed: int,
    *,
    per_class: int | None = None,
    share: float | None = None,
    folds: int | None = None,
    standard: bool = False,
    repeats: int = 1,
    max_train: int | None = None,
    max_test: int | None = None,
) -> Iterator[tuple[Indices, Indices]]:
    """Yield ascending training and test rows. No group ever falls on both sides.

    With none of `per_class`, `share`, `folds` and `standard`, all rows train and none test.
    """
    codes, everything = dataset.codes, np.arange(len(dataset))
    for repeat in range(repeats):
        rng = np.random.RandomState([seed, repeat])
        if folds:
            pairs = list(stratified_folds(codes, dataset.groups, folds, rng))
        elif standard:
            train, test = _standard(dataset)
            pairs = [(_draw(train, codes, per_class, share, rng, spare=0), test)]
        elif not (per_class or share):
            pairs = [(everything, everything[:0])]
        elif dataset.groups is None:
            train = _draw(everything, codes, per_class, share, rng, spare=1)
            pairs = [(train, np.setdiff1d(everything, train))]
        else:
            train, test = _by_group(codes, dataset.groups, share or 1 - 1 / _GROUP_FOLDS, rng)
            pairs = [(_draw(train, codes, per_class, None, rng, spare=0), test)]
        for train, test in pairs:
            yield cap(train, codes, max_train, rng), cap(test, codes, max_test, rng)


def stratified_folds(
    codes: Indices, groups: Array | None, folds: int, rng: np.random.RandomState
) -> Iterator[tuple[Indices, Indices]]:
    """Yield k-fold splits that keep the classes' shares, and each group on one side."""
    units = np.bincount(codes).max() if groups is None else len(np.unique(groups))
    if units < folds:
        kind = "samples in the largest class" if groups is None else "groups"
        raise InputError(f"{folds} folds need as many {kind}, but there are {units}.")
    splitter = StratifiedKFold if groups is None else StratifiedGroupKFold
    return splitter(folds, shuffle=True, random_state=rng).split(codes, codes, groups)


def cap(rows: Indices, codes: Indices, limit: int | None, rng: np.random.RandomState) -> Indices:
    """Keep `limit` of `rows` at random, in the classes' shares and with every class first."""
    if limit is None or len(rows) <= limit:
        return rows
    turns = np.empty(len(rows))
    for own in class_members(codes[rows]):
        turns[own] = rng.permutation(len(own)) / max(len(own), 1)
    return np.sort(rows[np.argsort(turns, kind="stable")[:limit]])


def _standard(dataset: Dataset) -> tuple[Indices, Indices]:
    if dataset.is_test is None:
        raise InputError("This dataset has no standard split. Use per_class, share or folds.")
    train, test = np.flatnonzero(~dataset.is_test), np.flatnonzero(dataset.is_test)
    if dataset.groups is not None:
        shared = np.intersect1d(dataset.groups[train], dataset.groups[test])
        if len(shared):
            raise InputError(f"The group {str(shared[0])!r} is in the training and the test set.")
    return train, test


def _draw(
    rows: Indices,
    codes: Indices,
    count: int | None,
    share: float | None,
    rng: np.random.RandomState,
    spare: int,
) -> Indices:
    """Draw a count or a share of each class, leaving `spare` of it if it has more than one."""
    drawn = []
    for own in class_members(codes[rows]):
        wanted = count or round((share or 1) * len(own))
        drawn.append(rng.permutation(own)[: max(1, min(wanted, len(own) - spare))])
    return np.sort(rows[np.concatenate(drawn)])


def _by_group(
    codes: Indices, groups: Array, share: float, rng: np.random.RandomState
) -> tuple[Indices, Indices]:
    """Deal the groups into up to ten stratified folds, and train on `share` of them."""
    count = int(np.clip(len(np.unique(groups)), 2, 10))
    folds = [test for _, test in stratified_folds(codes, groups, count, rng)]
    cut = int(np.clip(round(share * count), 1, count - 1))
    return np.sort(np.concatenate(folds[:cut])), np.sort(np.concatenate(folds[cut:]))


def count_repeats(samples: Array, train: Indices, test: Indices) -> int:
    """Count the test rows that equal a training row: any method gets those for free."""
    seen = {(samples[row] + 0).tobytes() for row in train}
    return sum((samples[row] + 0).tobytes() in seen for row in test)
