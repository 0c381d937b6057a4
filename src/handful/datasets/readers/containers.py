"""Readers of numeric containers: npy, npz, mat, HDF5 and LIBSVM."""

import re
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.lib import format as npy
from scipy import io, sparse

from handful.core.errors import InputError
from handful.datasets.dataset import Dataset
from handful.datasets.readers.arrays import Unpacking, from_arrays, from_splits
from handful.datasets.readers.limits import BYTES_PER_TEXT_BYTE, require_room, require_room_for

_OBJECTS = (
    "Handful does not support MATLAB's tables, strings and categoricals. Save them as matrices, "
    "or with cellstr."
)


def _npy(path: Path, how: Unpacking) -> Dataset:
    return from_arrays({"X": np.load(path, mmap_mode="r", allow_pickle=False)}, how)


def _npz(path: Path, how: Unpacking) -> Dataset:
    with zipfile.ZipFile(path) as archive:
        require_room(sum(member.file_size for member in archive.infolist()), "it")
        for name in (name for name in archive.namelist() if name.endswith(".npy")):
            with archive.open(name) as member:
                is_first = npy.read_magic(member) == (1, 0)
                header = npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0
                shape, _, dtype = header(member)
            require_room_for(shape, dtype)
    with np.load(path, allow_pickle=False) as arrays:
        if {"indptr", "indices", "data"} <= set(arrays):
            return from_arrays({"X": sparse.load_npz(path)}, how)
        return from_splits(arrays, how)


def _mat(path: Path, how: Unpacking) -> Dataset:
    """MATLAB stores images column by column."""
    if h5py.is_hdf5(path):  # Version 7.3 is HDF5 with its axes reversed.
        with h5py.File(path) as file:
            stored = {name: item for name, item in file.items() if isinstance(item, h5py.Dataset)}
            require_room(sum(item.nbytes for item in stored.values()), "it")
            arrays = {name: _matlab_value(item) for name, item in stored.items()}
    else:
        require_room(sum(8 * np.prod(size, dtype=float) for _, size, _ in io.whosmat(path)), "it")
        stored = io.loadmat(path, squeeze_me=True)
        if any(isinstance(item, io.matlab.MatlabOpaque) for item in stored.values()):
            raise InputError(_OBJECTS)
        arrays = {name: _unpadded(item) for name, item in stored.items() if name[:2] != "__"}
    return from_splits(arrays, replace(how, is_matlab=True))


def _matlab_value(item: h5py.Dataset) -> np.ndarray:
    values = item[()].T
    if "MATLAB_object_decode" in item.attrs:
        raise InputError(_OBJECTS)
    if h5py.check_ref_dtype(item.dtype):  # A cell array, whose text is in UTF-16 units.
        cells = [item.file[reference] for reference in values.ravel()]
        if all(isinstance(cell, h5py.Dataset) for cell in cells):
            return np.array([_matlab_cell(cell) for cell in cells])
    if item.attrs.get("MATLAB_class") == b"char":
        rows = values.T if len(values) == 1 else values
        return _unpadded(np.array(["".join(map(chr, row)) for row in rows]))
    return values


def _matlab_cell(cell: h5py.Dataset) -> str:
    values = np.ravel(cell[()])[: 0 if cell.attrs.get("MATLAB_empty") else None]
    return (
        "".join(map(chr, values))
        if values.dtype == np.uint16
        else " ".join(f"{v:g}" for v in values[:1])
    )


def _unpadded(item: Any) -> Any:
    """A matrix of characters pads its rows with spaces."""
    return np.strings.rstrip(item) if getattr(item, "dtype", np.dtype(int)).kind == "U" else item


def _hdf5(path: Path, how: Unpacking) -> Dataset:
    """Read arrays from the top level, or from groups such as `train` and `test`."""
    with h5py.File(path) as file:
        arrays = {name: item for name, item in file.items() if isinstance(item, h5py.Dataset)}
        for name, group in file.items():
            if isinstance(group, h5py.Group):
                arrays |= {f"{name}/{inner}": item for inner, item in group.items()}
        return from_splits(arrays, how)


def _reader(unpack: Callable[[Path, Unpacking], Dataset]) -> Callable[..., Dataset]:
    def read_container(
        path: Path,
        label: str | None = None,
        group: str | None = None,
        shape: Sequence[int] | None = None,
        target: str | None = None,
        like: Dataset | None = None,
    ) -> Dataset:
        return unpack(path, Unpacking(label, group, shape, target, like))

    return read_container


read_npy, read_npz, read_mat, read_hdf5 = map(_reader, (_npy, _npz, _mat, _hdf5))


def read_libsvm(path: Path, like: Dataset | None = None, target: str | None = None) -> Dataset:
    """A feature is known by its number, so a test set's line up with the training set's."""
    from sklearn.datasets import load_svmlight_file  # Slow to import, and rarely needed.

    require_room(BYTES_PER_TEXT_BYTE * path.stat().st_size, "it")
    with path.open("rb") as file:
        if any(re.match(rb"\s*[-+.\d]+,", line) for line in islice(file, 10_000)):
            raise InputError("Handful does not support multi-label LIBSVM files.")
    X, y, queries = load_svmlight_file(path, zero_based=True, query_id=True)
    if like is None:
        first, end = int(X[:, [0]].nnz == 0), X.shape[1]
    else:
        first = int(like.columns[0]) if like.columns else 1
        end = first + like.samples.shape[1]
    n_values = X.nnz
    X.resize(len(y), end)
    arrays = {"X": X[:, first:], "y": y} | ({"groups": queries} if len(queries) else {})
    dataset = from_arrays(arrays, Unpacking(target=target))
    notes = ["Each qid is a group."] * bool(len(queries))
    if n_lost := n_values - arrays["X"].nnz:
        notes.append(f"{n_lost:,} value(s) of features that training lacks are left out.")
    notes += [note for note in dataset.notes if note.startswith("'y'")]
    return replace(dataset, columns=tuple(map(str, range(first, end))), notes=tuple(notes))
