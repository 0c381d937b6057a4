"""Reads a path with the reader of its format."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from handful.core.errors import InputError
from handful.datasets.dataset import Dataset
from handful.datasets.readers.choices import Choices
from handful.datasets.readers.formats import format_of, reader_path

_TITLES = {"files": "folder or archive"}


def read(
    path: Path,
    test: Path | None = None,
    *,
    format: str | None = None,
    test_from: int | None = None,
    **options: Any,
) -> Dataset:
    """Read a file or an image folder. `test`, or the rows from `test_from` on, are its test set."""
    dataset = read_one(path, format, options)
    if test is not None:
        # The test set is laid out as the training set was, whatever it would suggest alone.
        dataset = dataset.with_test_set(read_one(test, format, options, like=dataset))
    elif test_from is not None:
        dataset = replace(dataset, is_test=np.arange(len(dataset)) >= test_from)
    return dataset


def read_one(
    path: Path, format: str | None, options: dict[str, Any], like: Dataset | None = None
) -> Dataset:
    """Read one file or folder. `like` is the training set, if this is its test set."""
    with reading(path):
        format = format or format_of(path)
        return run_reader(resolve_name(reader_path(format)), path, format, options, like)


def run_reader(
    reader: Callable[..., Dataset],
    source: Any,
    format: str,
    options: dict[str, Any],
    like: Dataset | None,
) -> Dataset:
    """Call a reader, refusing options that it does not take and input without samples."""
    parameters = signature(reader).parameters.values()
    accepted = {parameter.name for parameter in parameters}
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        accepted |= {field.name for field in fields(Choices)}
    if extra := [name for name in options if name not in accepted]:
        raise InputError(
            f"The option `{extra[0]}` does not apply to {_TITLES.get(format, format)} input."
        )
    if like is not None and like.is_labelled and "target" in accepted:
        options = options | {"target": like.target}
    dataset = reader(source, **options, **({"like": like} if "like" in accepted else {}))
    if dataset.samples.size + dataset.texts.size == 0:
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
    except Exception as error:  # Each library has its own ways to refuse a file.
        cause = " ".join(str(error).split()) or type(error).__name__
        raise InputError(
            f"{path.name}: It could not be read as its name suggests: {cause}"
        ) from error
