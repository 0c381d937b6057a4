"""Reads classes and splits off the paths of a folder's files."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple, TypeAlias

import numpy as np

from handful.core.errors import InputError
from handful.core.types import Array
from handful.datasets.readers.table import listed

Folders: TypeAlias = list[tuple[str, ...]]

LEVELS = ("none", "outer", "inner")

_SPLITS = {"train": "train|training", "val": "val|valid|validation|dev", "test": "test|testing"}


class Layout(NamedTuple):
    labels: list[str]
    is_test: list[bool]
    notes: list[str]


def split_of(name: str) -> str | None:
    """Name the split that a word in a name stands for, as in seg_train or TestSet."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    found = [
        s for s, names in _SPLITS.items() if any(re.fullmatch(f"({names})(set)?", w) for w in words)
    ]
    return found[0] if found else None


def layout_of(
    names: Sequence[PurePosixPath], level: str | None, known: Collection[str], *, may_ask: bool
) -> Layout:
    """`level` says which folders are the classes. `known` are those of a training set."""
    whole = [name.parent.parts for name in names]
    folders = _past_shared(whole)
    inner = defaultdict[str, set[str]](set)
    for parts in filter(None, folders):
        inner[parts[0]].update(parts[1:2])
    splits = {top: split_of(top) for top in inner}
    below = {name: split_of(name) for names in inner.values() for name in names}
    is_test, notes = [False] * len(names), []
    if level != "outer" and _are_splits(splits, inner):
        is_test = [bool(parts) and splits[parts[0]] == "test" for parts in folders]
        labels = _within_splits(folders, splits)
        notes.append(f"The folders {listed(inner)} are splits, not classes.")
    elif (depth := _depth_of(known, whole)) is not None:
        labels = _at(depth, whole)
    elif all(below.values()) and {"train", "test"} <= set(below.values()):
        is_test = [len(parts) > 1 and below[parts[1]] == "test" for parts in folders]
        labels = _at(0, folders)
        notes.append(f"The folders {listed(sorted(below))} are splits, not classes.")
    else:
        if level is None and may_ask:
            _require_one_reading(folders, inner)
        labels = _at(int(level == "inner"), folders)
    return Layout([""] * len(names) if level == "none" else labels, is_test, notes)


def groups_of(names: Sequence[PurePosixPath], rule: str) -> Array:
    """`rule` is "folder", or a regular expression that finds a group's name in each path."""
    try:
        pattern = re.compile(r"([^/]+)/[^/]+$" if rule == "folder" else rule)
    except re.error as error:
        raise InputError(f"`group` is no regular expression: {error}.") from error
    groups = []
    for name in names:
        if not (match := pattern.search(str(name))):
            raise InputError(
                f'`group` finds no group in {name}. For files it is "folder", a column of their '
                r"metadata, or a regular expression that finds it in each path, such as patient\d+."
            )
        groups.append(match[match.lastindex or 0])
    return np.array(groups, dtype=str)


def _are_splits(splits: dict[str, str | None], inner: dict[str, set[str]]) -> bool:
    """A class may be named "train" too, but then no other is a split, or it has no subfolders."""
    has_classes = any(inner[top] for top, split in splits.items() if split == "train")
    return len(set(splits.values()) - {None}) > 1 and (all(splits.values()) or has_classes)


def _within_splits(folders: Folders, splits: dict[str, str | None]) -> list[str]:
    """Training names the classes. A split that has none of them has no labels."""
    rows = defaultdict[str, list[int]](list)
    for row, parts in enumerate(folders):
        if parts:
            rows[parts[0]].append(row)
    leading = [top for top in rows if splits[top] == "train"] or list(rows)
    own = _past_shared([folders[row][1:] for top in leading for row in rows[top]])
    known, labels = set(_at(0, own)), [""] * len(folders)
    for members in rows.values():
        paths = [folders[row][1:] for row in members]
        if (depth := _depth_of(known, paths)) is not None:
            for row, label in zip(members, _at(depth, paths), strict=True):
                labels[row] = label
    return labels


def _require_one_reading(folders: Folders, inner: dict[str, set[str]]) -> None:
    shared = set.intersection(*inner.values()) if len(inner) > 1 else set()
    shared = (
        shared
        if len(shared) > 1
        else next(
            (names for top, names in inner.items() if split_of(top) == "train" and len(names) > 1),
            set(),
        )
    )
    if shared:
        raise InputError(
            f"The classes could be the outer folders, such as {listed(list(inner)[:2])}, or the "
            f'inner ones, such as {listed(sorted(shared)[:2])}. Give `label="outer"` or '
            '`label="inner"`.'
        )
    if inner and (len(inner) == 1 or folders.count(()) > len(folders) / 2):
        raise InputError(
            f"{folders.count(()):,} of its {len(folders):,} files lie outside the folders, such as "
            f'{next(iter(inner))!r}. Give `label="none"` to use them all without classes, or '
            '`label="outer"` if the folders are the classes.'
        )


def _depth_of(known: Collection[str], folders: Folders) -> int | None:
    """Return the depth at which most paths name a known class."""
    depths = [depth for parts in folders for depth, part in enumerate(parts) if part in known]
    return int(np.bincount(depths).argmax()) if depths else None


def _at(depth: int, folders: Folders) -> list[str]:
    return [parts[depth] if len(parts) > depth else "" for parts in folders]


def _past_shared(folders: Folders) -> Folders:
    shared = sum(
        1 for _ in takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))
    )
    return [parts[shared:] for parts in folders]
