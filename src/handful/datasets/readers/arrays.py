"""Finds the samples, labels, groups and splits among named arrays."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from handful.core.blocks import LARGE
from handful.core.errors import InputError, unknown
from handful.core.types import Array
from handful.datasets.dataset import Dataset, label_text
from handful.datasets.readers.layouts import split_of
from handful.datasets.readers.limits import require_room_for
from handful.datasets.readers.targets import with_target

_SAMPLE_NAMES = ("x", "fea", "data", "features", "images", "embeddings")
_LABEL_NAMES = ("y", "gnd", "target", "label", "labels")
_GROUP_NAMES = ("groups", "group")
_SPLIT_WORDS = "training|train|testing|test|validation|valid|val"
_SPLIT = re.compile(rf"(?i)^({_SPLIT_WORDS})[_/]?|_?({_SPLIT_WORDS})$")


@dataclass(frozen=True)
class Unpacking:
    """The options of the same names. `like` is the training set, if these are its test set."""

    label: str | None = None
    group: str | None = None
    shape: Sequence[int] | None = None
    target: str | None = None
    like: Dataset | None = None
    is_matlab: bool = False


def from_splits(arrays: Mapping[str, Any], how: Unpacking) -> Dataset:
    """Read arrays named as x_train and y_test are as a split, in which validation trains too."""
    parts = defaultdict[str | None, dict[str, Any]](dict)
    for name in arrays:
        match = _SPLIT.search(name)
        parts[split_of(match[0].lower()) if match else None][_SPLIT.sub("", name, 1)] = name
    train, val, test = (
        parts[s] if _find(parts[s], None, _SAMPLE_NAMES) else {} for s in ("train", "val", "test")
    )
    if not (train or val or test) or not (train := train or parts[None]):
        return from_arrays(arrays, how)
    how = replace(how, label=how.label and _SPLIT.sub("", how.label, 1))
    dataset = from_arrays({short: arrays[name] for short, name in train.items()}, how)
    how = replace(how, target=dataset.target if dataset.is_labelled else how.target, like=dataset)
    for part, role in ((val, "train too"), (test, "are the test set")):
        if part:
            other = from_arrays({short: arrays[name] for short, name in part.items()}, how)
            if part is val:  # Its rows follow those of training.
                places = len(dataset) + other.positions
                other = replace(other, positions=places, ids=places.astype(str))
            note = f"{', '.join(part.values())} {role}."
            dataset = replace(dataset, is_test=None, notes=(*dataset.notes, note)).with_test_set(
                other
            )
    return dataset if test else replace(dataset, is_test=None)


def samples_name(names: Collection[str]) -> str:
    name = _find(names, None, _SAMPLE_NAMES) or (next(iter(names)) if len(names) == 1 else None)
    if name is None:
        raise InputError(f"The samples should be named X, but the arrays are {list(names)}.")
    return name


def from_arrays(arrays: Mapping[str, Any], how: Unpacking) -> Dataset:
    name = samples_name(arrays)
    samples = arrays[name]
    require_room_for(samples.shape, samples.dtype)
    is_kept = (
        np.prod(samples.shape, dtype=float) >= LARGE
    )  # A copy of so much is not worth its room.
    samples = (
        samples.toarray()
        if sparse.issparse(samples)
        else np.array(samples, copy=None if is_kept else True)
    )
    if samples.dtype.kind not in "biuf" or samples.ndim == 0:
        raise InputError(f"{name} should be an array of numbers, not of {samples.dtype}.")

    label, group = _find(arrays, how.label, _LABEL_NAMES), _find(arrays, how.group, _GROUP_NAMES)
    labels = None if label is None else _vector(arrays, label)
    if how.is_matlab and _ends_with_samples(samples.shape, labels):
        samples = np.moveaxis(samples, -1, 0)
    if how.shape is not None:
        samples = samples.reshape(len(samples), *how.shape, order="F" if how.is_matlab else "C")
    dataset = Dataset.of(_as_rows_or_images(samples, name), labels)
    dataset = _as_fractions(dataset, how.like) if dataset.is_images else dataset
    notes = [f"{name} holds the samples" + (f", and {label} their labels." if label else ".")]
    if group is not None:
        dataset = replace(dataset, groups=label_text(_vector(arrays, group)))
        notes.append(f"{group} holds the groups.")
    notes = notes if how.like is None else []
    if gaps := int(np.isnan(dataset.samples).sum()):
        notes.append(f"{gaps:,} values are NaN; each is filled with its column's median.")
    dataset = replace(dataset, notes=tuple(notes))
    return with_target(dataset, pd.Series(dataset.labels, name=label), how.target)


def _find(names: Collection[str], wanted: str | None, usual: Sequence[str]) -> str | None:
    if wanted == "none":
        return None
    by_folded = {name.casefold(): name for name in names}
    if wanted is not None and wanted.casefold() not in by_folded:
        raise unknown("array", wanted, names)
    return next(
        (by_folded[n] for n in ([wanted.casefold()] if wanted else usual) if n in by_folded), None
    )


def _vector(arrays: Mapping[str, Any], name: str) -> Array:
    values = np.atleast_1d(np.squeeze(arrays[name]))
    if values.ndim == 2 and np.isin(values, (0, 1)).all() and (values.sum(axis=1) == 1).all():
        return values.argmax(axis=1)  # One-hot, as Keras wants its labels.
    if values.ndim > 1:
        raise InputError(f"{name} should hold one value per sample, but has shape {values.shape}.")
    return values


def _ends_with_samples(shape: tuple[int, ...], labels: Array | None) -> bool:
    """MATLAB stacks images along the last axis, but many files follow NumPy."""
    if labels is not None:
        return shape[-1] == len(labels) and (
            shape[0] != len(labels) or (len(shape) > 2 and shape[1] != shape[2])
        )
    if len(shape) == 3 and shape[0] != shape[1] != shape[2]:
        raise InputError(
            f"It could hold {shape[0]} images or {shape[2]}. Save a vector y beside them, with a "
            "label or NaN for each."
        )
    return shape[1] != shape[2] if len(shape) == 3 else len(shape) == 4 and shape[3] not in (1, 3)


def _as_rows_or_images(samples: Array, name: str) -> Array:
    if sum(side > 1 for side in samples.shape[1:]) <= 1:  # Stacked outputs keep their batch axis.
        samples = samples.reshape(len(samples), -1)
    unusable = np.isinf(samples) if samples.ndim == 2 else ~np.isfinite(samples)
    if unusable.any():
        index = tuple(np.argwhere(unusable)[0].tolist())
        raise InputError(f"{name} holds {samples[index]} at {index}, counting from 0.")
    if samples.ndim == 2:
        is_kept = samples.size >= LARGE and samples.dtype == np.float32
        return samples if is_kept else samples.astype(np.float64, copy=False)
    if samples.ndim == 4 and samples.shape[1] in (1, 3) and samples.shape[3] not in (1, 3):
        samples = np.moveaxis(samples, 1, -1)
    if samples.ndim == 4 and samples.shape[3] == 1:
        samples = samples[..., 0]
    if samples.shape[3:] not in ((), (3,)):
        raise InputError(f"{name} has shape {samples.shape}: neither rows, nor grey or RGB images.")
    return np.ascontiguousarray(samples)


def _as_fractions(dataset: Dataset, like: Dataset | None) -> Dataset:
    """Bring images that are no bytes to 0 to 1; a test set's by the training set's window."""
    images = dataset.samples
    if images.dtype == np.uint8 and (like is None or like.window is None or like.window[1] <= 1):
        return dataset
    low, high = min(float(images.min()), 0), max(float(images.max()), 0)
    if like is not None:
        low, high = like.window or (0, 1 if high <= 1 else 255)
    fractions = ((images.astype(np.float32) - low) / (high - low or 1)).clip(0, 1)
    return replace(dataset, samples=fractions, window=(low, high))
