"""Readers of numeric containers: npy, npz, mat, HDF5 and LIBSVM."""

import zipfile
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
from scipy import io, sparse

from handful.core.errors import InputError, unknown
from handful.core.types import Array
from handful.datasets.dataset import Dataset, label_text
from handful.datasets.readers.limits import BYTES_PER_TEXT_BYTE, BYTES_PER_VALUE, require_room
from handful.datasets.readers.targets import with_target

_SAMPLE_NAMES = ("x", "fea", "data", "features", "images", "embeddings")
_LABEL_NAMES = ("y", "gnd", "target", "label", "labels")
_GROUP_NAMES = ("groups", "group")


def read_npy(
    path: Path,
    label: str | None = None,
    shape: Sequence[int] | None = None,
    target: str | None = None,
) -> Dataset:
    arrays = {"X": np.load(path, mmap_mode="r", allow_pickle=False)}
    return from_arrays(arrays, label, None, shape, target)


def read_npz(
    path: Path,
    label: str | None = None,
    group: str | None = None,
    shape: Sequence[int] | None = None,
    target: str | None = None,
) -> Dataset:
    with zipfile.ZipFile(path) as archive:
        require_room(sum(member.file_size for member in archive.infolist()), "it")
    with np.load(path, allow_pickle=False) as arrays:
        return from_arrays(arrays, label, group, shape, target)


def read_mat(
    path: Path,
    label: str | None = None,
    group: str | None = None,
    shape: Sequence[int] | None = None,
    target: str | None = None,
) -> Dataset:
    """Read a MATLAB file, in which images are stored column by column."""
    if h5py.is_hdf5(path):  # Version 7.3 is HDF5 with its axes reversed.
        with h5py.File(path) as file:
            stored = {name: item for name, item in file.items() if isinstance(item, h5py.Dataset)}
            require_room(sum(item.nbytes for item in stored.values()), "it")
            arrays = {name: item[()].T for name, item in stored.items()}
    else:
        require_room(sum(8 * np.prod(size, dtype=float) for _, size, _ in io.whosmat(path)), "it")
        stored = io.loadmat(path, squeeze_me=True)
        arrays = {name: item for name, item in stored.items() if not name.startswith("__")}
    return from_arrays(arrays, label, group, shape, target, is_matlab=True)


def read_hdf5(
    path: Path,
    label: str | None = None,
    group: str | None = None,
    shape: Sequence[int] | None = None,
    target: str | None = None,
) -> Dataset:
    """Read arrays from the top level, or from the groups `train` and `test`."""
    with h5py.File(path) as file:
        if isinstance(file.get("train"), h5py.Group) and isinstance(file.get("test"), h5py.Group):
            train = from_arrays(file["train"], label, group, shape, target)
            target = train.target if train.is_labelled else target
            return train.with_test_set(from_arrays(file["test"], label, group, shape, target))
        return from_arrays(file, label, group, shape, target)


def read_libsvm(path: Path, like: Dataset | None = None, target: str | None = None) -> Dataset:
    from sklearn.datasets import load_svmlight_file  # Slow to import, and rarely needed.

    require_room(BYTES_PER_TEXT_BYTE * path.stat().st_size, "it")
    X, y = load_svmlight_file(path, n_features=None if like is None else like.samples.shape[1])
    return from_arrays({"X": X, "y": y}, target=target)


def from_arrays(
    arrays: Mapping[str, Any],
    label: str | None = None,
    group: str | None = None,
    shape: Sequence[int] | None = None,
    target: str | None = None,
    *,
    is_matlab: bool = False,
) -> Dataset:
    """Find the samples, labels and groups among named arrays."""
    name = _find(arrays, None, _SAMPLE_NAMES) or (next(iter(arrays)) if len(arrays) == 1 else None)
    if name is None:
        raise InputError(f"The samples should be named X, but the arrays are {list(arrays)}.")
    samples = arrays[name]
    require_room(BYTES_PER_VALUE * np.prod(samples.shape, dtype=float), "it")
    samples = samples.toarray() if sparse.issparse(samples) else np.array(samples)
    if samples.dtype.kind not in "biuf" or samples.ndim == 0:
        raise InputError(f"{name} should be an array of numbers, not of {samples.dtype}.")

    label, group = _find(arrays, label, _LABEL_NAMES), _find(arrays, group, _GROUP_NAMES)
    labels = None if label is None else _vector(arrays, label)
    if is_matlab and labels is not None and len(samples) != len(labels) == samples.shape[-1]:
        samples = np.moveaxis(samples, -1, 0)
    if shape is not None:
        samples = samples.reshape(len(samples), *shape, order="F" if is_matlab else "C")
    dataset = Dataset.of(_as_rows_or_images(samples, name), labels)
    notes = [f"{name} holds the samples" + (f", and {label} their labels." if label else ".")]
    if group is not None:
        dataset = replace(dataset, groups=label_text(_vector(arrays, group)))
        notes.append(f"{group} holds the groups.")
    if gaps := int(np.isnan(dataset.samples).sum()):
        notes.append(f"{gaps:,} values are NaN; each is filled with its column's median.")
    dataset = replace(dataset, notes=tuple(notes))
    return with_target(dataset, pd.Series(dataset.labels, name=label), target)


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
    if values.ndim > 1:
        raise InputError(f"{name} should hold one value per sample, but has shape {values.shape}.")
    return values


def _as_rows_or_images(samples: Array, name: str) -> Array:
    unusable = np.isinf(samples) if samples.ndim <= 2 else ~np.isfinite(samples)
    if unusable.any():
        index = tuple(np.argwhere(unusable)[0].tolist())
        raise InputError(f"{name} holds {samples[index]} at {index}, counting from 0.")
    if samples.ndim <= 2:
        return samples.reshape(len(samples), -1).astype(np.float64)
    if samples.ndim == 4 and samples.shape[1] in (1, 3) and samples.shape[3] not in (1, 3):
        samples = np.moveaxis(samples, 1, -1)
    if samples.ndim == 4 and samples.shape[3] == 1:
        samples = samples[..., 0]
    if samples.shape[3:] not in ((), (3,)):
        raise InputError(f"{name} has shape {samples.shape}: neither rows, nor grey or RGB images.")
    if samples.dtype != np.uint8:
        low, high = min(float(samples.min()), 0), max(float(samples.max()), 1)
        samples = (samples.astype(np.float32) - low) / (high - low)
    return np.ascontiguousarray(samples)
