"""From a caller's options to a dataset."""

from collections import Counter
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from pandas.api.types import is_list_like

from handful.core.errors import InputError
from handful.core.progress import logger, progress
from handful.core.types import Array
from handful.datasets.dataset import Dataset
from handful.datasets.readers.any import read_one, reading
from handful.datasets.readers.formats import format_of
from handful.datasets.readers.memory import form_of, read_object
from handful.datasets.readers.tables import TABLES
from handful.methods.models.table import MODELS

_EMBEDDING_SIZE = 224
_MAX_SEED = 2**31 - 1


def path_of(data: Any) -> Path | None:
    """Return the path that `data` is, or None if it holds the samples itself."""
    return Path(data).expanduser() if isinstance(data, str | PathLike) else None


def name_of(data: Any) -> str:
    """What a report calls its input."""
    return path.resolve().name if (path := path_of(data)) else f"the {type(data).__name__}"


def check_whole(name: str, value: Any, low: int = 1, high: float = float("inf")) -> None:
    """Refuse an option that is given, and is no whole number in this range."""
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if value is not None and not (is_whole and low <= value <= high):
        limits = f"from {low} to {high}" if high < float("inf") else f"of at least {low}"
        raise InputError(f"`{name}` must be a whole number {limits}, not {value!r}.")


def check_shared(features: str | None, model: str | None, seed: int) -> None:
    """Refuse, before any work, the mistakes in the options that all functions take."""
    check_whole("seed", "None" if seed is None else seed, 0, _MAX_SEED)
    if isinstance(model, str) and model in MODELS:
        raise InputError(f'`model` names a pretrained network. Did you mean `for_model="{model}"`?')
    if model and features not in (None, "embeddings"):
        raise InputError('`model` only goes with `features="embeddings"`.')


def load_input(
    data: Any,
    test: Any = None,
    *,
    for_embeddings: bool = False,
    guess_label: bool = True,
    needs_test_labels: bool = True,
    usual_target: str | None = None,
    **given: Any,
) -> Dataset:
    """Read a path, a DataFrame or an array, and any test set. Options that are None are left out.

    Without `guess_label`, a table's label is only a column that is named so. `usual_target`
    says what labels that are numbers mean, unless the caller's options do.
    """
    options = {name: value for name, value in given.items() if value is not None}
    for name in {"ignore", "keep", "text", "category"} & set(options):
        options[name] = list(options[name]) if is_list_like(options[name]) else [options[name]]
    if is_list_like(options.get("label")):
        raise InputError("`label` names a column. The labels themselves go in as y.")
    format = format_for(data)
    if for_embeddings and format == "video":
        options["size"] = _EMBEDDING_SIZE
    if not guess_label and format in (*TABLES, "DataFrame", "files"):
        options["expect_label"] = False
    if usual_target and format not in ("video", "Dataset"):
        options.setdefault("target", usual_target)
    dataset = _read(data, options)
    if test is not None:
        dataset = _with_test_set(dataset, test, options, needs_test_labels)
    for note in dataset.notes:
        logger.info("  %s", note)
    return dataset


def format_for(data: Any) -> str:
    if path := path_of(data):
        with reading(path):
            return format_of(path)
    return form_of(data)


def _read(data: Any, options: dict[str, Any], like: Dataset | None = None) -> Dataset:
    if path := path_of(data):
        if is_list_like(options.get("group")):
            raise InputError("For a file, `group` names a column or an array in it.")
        progress(f"Reading {path}")
        return read_one(path, None, options, like)
    return read_object(data, options, like)


def _with_test_set(
    train: Dataset, test: Any, options: dict[str, Any], needs_labels: bool
) -> Dataset:
    # Values that came beside the training samples say nothing about the test samples.
    options = dict(options)
    y = options.pop("y", None)
    if is_list_like(options.get("group")):
        del options["group"]
    if isinstance(test, tuple) and len(test) == 2:
        test, options["y"] = test
        options.pop("label", None)
    elif needs_labels and y is not None and not (path_of(test) or isinstance(test, Dataset)):
        raise InputError("The test set has no labels. With y, give `test` as a pair (X, y).")
    forms = (
        {"text": ("text", "DataFrame"), "table": ("DataFrame",)}[train.kind]
        if train.schema
        else ("array",)
    )
    if not path_of(test) and form_of(test) not in (*forms, "Dataset"):
        form = "a DataFrame, as the data is a table" if train.schema else "an array, as the data is"
        raise InputError(f"The samples of `test` should be {form}.")
    for name in ("ignore", "keep", "text", "category"):  # The training set's columns say it all.
        if train.schema:
            options.pop(name, None)
    try:
        tested = _read(test, options, train)
    except InputError as error:
        raise InputError(f"In the test set: {error}") from error
    return train.with_test_set(tested)


def require_few_classes(dataset: Dataset, *, has_y: bool, advice: str | None = None) -> None:
    """Refuse a label that nearly every row has a value of its own in."""
    if not dataset.is_images and len(dataset.classes) > max(20, len(dataset) / 2):
        usual = "Leave y out." if has_y else 'Name another with `label`, or give `label="none"`.'
        raise InputError(
            f"The label has {len(dataset.classes):,} values in {len(dataset):,} samples, so it is "
            f"no class. {advice or usual}"
        )


def look_alikes(labels: Array) -> list[str]:
    """Return a line on any labels that differ only in capitals or a final full stop."""
    folded = {name: name.casefold().rstrip(".") for name in np.unique(labels).tolist()}
    counts = Counter(folded.values())
    alike = [repr(name) for name, key in folded.items() if counts[key] > 1]
    return [f"These count as different classes: {', '.join(alike)}."] if alike else []
