"""Reads classes and splits off the paths of a folder's files."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import takewhile
from pathlib import PurePath, PurePosixPath
from typing import NamedTuple, TypeAlias

import numpy as np

from handful.core.errors import InputError
from handful.core.types import Array
from handful.datasets.readers.table import listed

Folders: TypeAlias = list[tuple[str, ...]]

LEVELS = ("none", "outer", "inner")

_SPLITS = {"train": "train", "training": "train", "dev": "val"}
_SPLITS |= dict.fromkeys(("val", "valid", "validation"), "val")
_SPLITS |= dict.fromkeys(("test", "testing", "evaluation", "holdout"), "test")
_NO_CLASS = re.compile(r"(?i)unsup|unlabell?ed|no_label")


class Layout(NamedTuple):
    labels: list[str]
    is_test: list[bool]
    notes: list[str]


def split_of(name: str) -> str | None:
    """Name the split that a word in a name stands for, as in seg_train or TestSet."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    found = {_SPLITS.get(word.lower().removesuffix("set")) for word in words} - {None}
    if "train" in found:  # Validation trains too, so "train_val" is no contradiction.
        found.discard("val")
    return found.pop() if len(found) == 1 else None


def is_for_testing(path: PurePath) -> bool:
    """Whether the last part of a path that names a split names the test set."""
    return next(filter(None, map(split_of, reversed(path.parts))), None) == "test"


def layout_of(
    names: Sequence[PurePosixPath], level: str | None, known: Collection[str], *, may_ask: bool
) -> Layout:
    """`level` says which folders are the classes. `known` are those of a training set."""
    whole = [name.parent.parts for name in names]
    folders = _past_shared(whole)
    inner = _subfolders(folders)
    splits = {top: split_of(top) for top in inner}
    below = {name: split_of(name) for names in inner.values() for name in names}
    is_test, notes = [False] * len(names), []
    if _are_splits(splits, inner):
        is_test = [bool(parts) and splits[parts[0]] == "test" for parts in folders]
        labels = _within_splits(folders, splits, level, may_ask=may_ask)
        notes.append(f"The folders {listed(filter(splits.get, inner))} are splits, not classes.")
        if others := [top for top in inner if not splits[top]]:
            notes.append(f"The files in {listed(others)} belong to no split, and get no label.")
    elif (depth := _depth_of(known, whole)) is not None:
        labels = _at(depth, whole)
    elif level != "outer" and all(below.values()) and {"train", "test"} <= set(below.values()):
        is_test = [len(parts) > 1 and below[parts[1]] == "test" for parts in folders]
        labels = _at(0, folders)
        notes.append(f"The folders {listed(sorted(below))} are splits, not classes.")
    else:
        if level is None and may_ask:
            _require_one_level(inner)
            _require_filed(folders, inner)
        labels = _at(int(level == "inner"), folders)
    labels = ["" if level == "none" or _NO_CLASS.fullmatch(label) else label for label in labels]
    return Layout(labels, is_test, notes)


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
                f'`group` finds no group in {name}. For files it is "folder", a column of the '
                "metadata.csv among them, or a regular expression that finds it in each path, such "
                r"as patient\d+."
            )
        groups.append(match[match.lastindex or 0])
    return np.array(groups, dtype=str)


def _subfolders(folders: Folders) -> dict[str, set[str]]:
    inner = defaultdict[str, set[str]](set)
    for parts in filter(None, folders):
        inner[parts[0]].update(parts[1:2])
    return inner


def _are_splits(splits: dict[str, str | None], inner: dict[str, set[str]]) -> bool:
    """A class may be named "train" or "test_tube" too, but then has no subfolders."""
    is_plain = all(splits.values()) or {"train", "test"} <= set(map(str.lower, splits))
    has_classes = any(inner[top] for top, split in splits.items() if split == "train")
    return len(set(splits.values()) - {None}) > 1 and (is_plain or has_classes)


def _within_splits(
    folders: Folders, splits: dict[str, str | None], level: str | None, *, may_ask: bool
) -> list[str]:
    """Training names the classes. A split with one other subfolder, or none, has no labels."""
    rows = defaultdict[str, list[int]](list)
    for row, parts in enumerate(folders):
        if parts and splits[parts[0]]:
            rows[parts[0]].append(row)
    leading = [top for top in rows if splits[top] == "train"] or list(rows)
    whole = [folders[row][1:] for top in leading for row in rows[top]]
    own, labels = _past_shared(whole), [""] * len(folders)
    if level is None and may_ask:
        _require_one_level(_subfolders(own))
    known = set(_at(int(level == "inner"), own))
    has_classes = len(set(_at(1, [parts for parts in folders if parts and parts[0] in rows]))) > 1
    known = set(whole[0][-1:]) if known == {""} and has_classes else known  # It has one class.
    for members in rows.values():
        paths = [folders[row][1:] for row in members]
        depth = _depth_of(known, paths)
        found = _at(0, _past_shared(paths)) if depth is None else _at(depth, paths)
        for row, label in zip(members, found, strict=True):
            labels[row] = label
    return labels


def _require_one_level(inner: dict[str, set[str]]) -> None:
    if len(inner) < 2:
        return
    options = [
        set.intersection(*inner.values()),
        *(inner[t] for t in inner if split_of(t) == "train"),
    ]
    if len(shared := max(options, key=len)) > 1:
        raise InputError(
            f"The classes could be the outer folders, such as {listed(list(inner)[:2])}, or the "
            f'inner ones, such as {listed(sorted(shared)[:2])}. Give `label="outer"` or '
            '`label="inner"`.'
        )


def _require_filed(folders: Folders, inner: dict[str, set[str]]) -> None:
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
