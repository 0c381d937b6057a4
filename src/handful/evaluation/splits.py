"""Training and test rows, drawn once and shared by every method."""

from collections.abc import Iterator

import numpy as np

from handful.core.checks import class_members
from handful.core.errors import InputError
from handful.core.folds import cap, draw_folds
from handful.core.types import Array, Indices
from handful.datasets.dataset import Dataset

_GROUP_FOLDS = 3
_HELD_OUT_FOLDS = 4
_MOST_HELD_OUT = 4000


def draw_splits(
    dataset: Dataset,
    seed: int,
    *,
    per_class: int | None = None,
    share: float | None = None,
    folds: int | None = None,
    standard: bool = False,
    repeats: int = 1,
    first: int | None = None,
    max_train: int | None = None,
    max_test: int | None = None,
    copies: Indices | None = None,
) -> Iterator[tuple[Indices, Indices]]:
    """Yield ascending training and test rows. No group ever falls on both sides.

    Nor do the samples that `copies` gives the same first row: a test sample that copies a training
    sample is left out.

    `first` keeps so many of a standard training set, in the order of its file.
    With none of `per_class`, `share`, `folds` and `standard`, all rows train and none test.
    """
    y, everything = dataset.y, np.arange(len(dataset))
    copies = everything if copies is None else copies
    for repeat in range(repeats):
        rng = np.random.RandomState([seed, repeat])
        if folds:
            pairs = draw_folds(y, folds, rng, dataset.groups, copies=copies)
        elif standard:
            train, test = _standard(dataset)
            pairs = [(_draw(train[:first], y, per_class, share, rng, spare=0), test)]
        elif not (per_class or share):
            pairs = [(everything, everything[:0])]
        elif dataset.groups is None:
            train = _draw(everything, y, per_class, share, rng, spare=1, copies=copies)
            pairs = [(train, np.setdiff1d(everything, train))]
        else:
            train, test = _by_group(y, dataset.groups, share or 1 - 1 / _GROUP_FOLDS, rng)
            pairs = [(_draw(train, y, per_class, None, rng, spare=0), test)]
        for train, test in pairs:
            train = cap(train, y, max_train, rng)
            is_leak = np.isin(copies[test], copies[train])
            if len(test) and is_leak.all():
                raise InputError("Every test sample copies a training sample.")
            yield train, cap(test[~is_leak], y, max_test, rng)


def held_out_rows(
    y: Indices, groups: Array | None, copies: Indices, seed: int, enough: int = 1500
) -> Iterator[tuple[Indices, Indices]]:
    """Yield folds of four until `enough` samples have been held out, or all of them.

    A class's only sample stays in training, where it can be chosen.
    """
    rng, held = np.random.RandomState(seed), 0
    count = _HELD_OUT_FOLDS if groups is None else min(_HELD_OUT_FOLDS, len(np.unique(groups)))
    if count == 1:
        return
    for train, test in draw_folds(y, count, rng, groups, copies=copies, always_train="singletons"):
        if held < enough and len(test) and len(train):
            held += len(test)
            yield train, cap(test, y, _MOST_HELD_OUT, rng)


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
    y: Indices,
    count: int | None,
    share: float | None,
    rng: np.random.RandomState,
    spare: int,
    copies: Indices | None = None,
) -> Indices:
    """Draw a count or a share of each class, leaving `spare` of it if it has more than one."""
    drawn = []
    for own in class_members(y[rows]):
        wanted = count or round((share or 1) * len(own))
        turns = np.argsort(rng.permutation(len(own)))
        if copies is not None:  # Copies are drawn one after another.
            _, first, owners = np.unique(copies[rows[own]], return_index=True, return_inverse=True)
            turns = turns[first[owners]]
        order = own[np.argsort(turns, kind="stable")]
        drawn.append(order[: max(1, min(wanted, len(own) - spare))])
    return np.sort(rows[np.concatenate(drawn)])


def _by_group(
    y: Indices, groups: Array, share: float, rng: np.random.RandomState
) -> tuple[Indices, Indices]:
    """Deal the groups into up to ten stratified folds, and train on `share` of them."""
    count = int(np.clip(len(np.unique(groups)), 2, 10))
    folds = [test for _, test in draw_folds(y, count, rng, groups)]
    cut = int(np.clip(round(share * count), 1, count - 1))
    return np.sort(np.concatenate(folds[:cut])), np.sort(np.concatenate(folds[cut:]))
