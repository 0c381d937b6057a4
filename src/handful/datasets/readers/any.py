"""Chooses the reader for a path."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any

import numpy as np

from handful.core.errors import InputError, unknown
from handful.datasets.dataset import Dataset

_FORMATS = {
    "images": ("images", ".zip .tar .gz .tgz .bz2 .xz"),
    "csv": ("tables", ".csv .tsv .txt .tab .dat .data"),
    "xlsx": ("tables", ".xlsx .xlsm"),
    "parquet": ("tables", ".parquet .pq"),
    "arff": ("tables", ".arff"),
    "libsvm": ("arrays", ".libsvm .svm .svmlight"),
    "npy": ("arrays", ".npy"),
    "npz": ("arrays", ".npz"),
    "mat": ("arrays", ".mat"),
    "hdf5": ("arrays", ".h5 .hdf5 .hdf"),
    "video": ("video", ".mp4 .m4v .mov .avi .mkv .webm .mpg .mpeg .wmv"),
}


def format_of(path: Path) -> str:
    """Name the format that a path's ending, or for plain text its first line, stands for."""
    if path.is_dir():
        return "images"
    suffix = path.suffix.lower()
    if suffix in ("", ".txt", ".t", ".dat", ".data", ".scale"):
        with path.open("rb") as file:
            fields = file.readline(10_000).split()
        is_libsvm = len(fields) > 1 and fields[1].partition(b":")[0].isdigit() and b":" in fields[1]
        return "libsvm" if is_libsvm and b"," not in fields[0] + fields[1] else "csv"
    for name, (_, suffixes) in _FORMATS.items():
        if suffix in suffixes.split():
            return name
    raise InputError(
        f"Handful cannot read {suffix} files. Give a folder or archive of images, a video, or "
        "a CSV, TSV, xlsx, Parquet, ARFF, LIBSVM, npy, npz, mat or HDF5 file."
    )


def read(
    path: Path,
    test: Path | None = None,
    *,
    format: str | None = None,
    test_from: int | None = None,
    **options: Any,
) -> Dataset:
    """Read a file or an image folder. `test`, or the rows from `test_from` on, are its test set."""
    dataset = _read_one(path, format, options)
    if test is not None:
        # The test set is laid out as the training set was, whatever it would suggest alone.
        dataset = dataset.with_test_set(_read_one(test, format, options, like=dataset))
    elif test_from is not None:
        dataset = replace(dataset, is_test=np.arange(len(dataset)) >= test_from)
    return dataset


def _read_one(
    path: Path, format: str | None, options: dict[str, Any], like: Dataset | None = None
) -> Dataset:
    with reading(path):
        format = format or format_of(path)
        if format not in _FORMATS:
            raise unknown("format", format, _FORMATS)
        module = import_module(f"handful.datasets.readers.{_FORMATS[format][0]}")
        reader = getattr(module, f"read_{format}")
        accepted = signature(reader).parameters
        if extra := [name for name in options if name not in accepted]:
            raise InputError(f"The option {extra[0]!r} does not apply to {format} input.")
        dataset = reader(path, **options, **({"like": like} if "like" in accepted else {}))
        if len(dataset) == 0 or dataset.samples.size == 0:
            raise InputError("It holds no samples.")
    return dataset


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a user's file into one line that names it."""
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    try:
        yield
    except InputError as error:
        raise InputError(f"{path.name or path}: {error}") from error
    except MemoryError:
        raise
    except Exception as error:  # Each library has its own ways to say that a file is damaged.
        cause = " ".join(str(error).split()) or type(error).__name__
        raise InputError(
            f"{path.name}: It is damaged, or not what its name says: {cause}"
        ) from error
