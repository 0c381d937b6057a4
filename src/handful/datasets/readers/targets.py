"""Decides whether the labels that a file holds are classes or a numeric target."""

from dataclasses import replace

import numpy as np
import pandas as pd

from handful.core.errors import InputError
from handful.core.targets import FEW_VALUES, target_kind
from handful.datasets.dataset import Dataset, label_text, target_of
from handful.datasets.readers.numbers import as_numbers, looks_numeric


def with_target(
    dataset: Dataset, column: pd.Series, target: str | None, decimal_comma: bool | None = False
) -> Dataset:
    """Make the labels from `column` numbers, if `target` says so or they plainly are."""
    if target not in (None, "classes", "number"):
        raise InputError(f'`target` is "classes" or "number", not {target!r}.')
    dataset = _without_missing(dataset)
    is_declared = target is None and isinstance(column.dtype, pd.CategoricalDtype)
    if target == "classes" or is_declared or not dataset.is_labelled:
        return dataset
    names = pd.Series(dataset.classes[dataset.classes != ""])
    if target is None and len(names) <= FEW_VALUES and not looks_numeric(names).all():
        return dataset
    try:
        numbers = as_numbers(column, decimal_comma=decimal_comma)
    except InputError as error:
        if target is None and len(names) <= FEW_VALUES:
            return dataset
        raise InputError(f'{error} If these name classes, give `target="classes"`.') from error
    if numbers is None and target == "number":
        raise InputError(
            f'{column.name!r} holds no numbers, as a regressor or `target="number"` needs.'
        )
    if numbers is None:
        return dataset

    kind = target or target_kind(numbers[~np.isnan(numbers)])
    if kind == "either":
        raise InputError(
            f"{column.name!r} holds {len(names):,} different whole numbers, from "
            f"{np.nanmin(numbers):.15g} to {np.nanmax(numbers):.15g}. If they name classes, give "
            '`target="classes"`; if they are a quantity, give `target="number"`.'
        )
    note = f"{column.name!r} is a number to predict, not a class."
    if kind == "classes":
        note = f'{column.name!r} holds classes, unless `target="number"` makes it a quantity.'
    else:
        dataset = replace(dataset, labels=label_text(numbers), target="number")
    at = 1 + next((i for i, other in enumerate(dataset.notes) if "label" in other), -1)
    return replace(dataset, notes=(*dataset.notes[:at], note, *dataset.notes[at:]))


def _without_missing(dataset: Dataset) -> Dataset:
    """Among numbers, R's NA and its like are no class."""
    names = pd.Series(dataset.classes, dtype="string")
    is_missing = names.str.lower().isin(["", "na", "nan", "null"])
    if not (names[is_missing] != "").any() or not looks_numeric(names[~is_missing]).all():
        return dataset
    labels = np.where(is_missing.to_numpy()[dataset.y], "", dataset.labels)
    return replace(dataset, labels=labels, target=target_of(labels))
