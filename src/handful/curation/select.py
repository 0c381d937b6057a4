"""`select`: the few to keep, what that costs, and which ones are junk."""

import warnings
from collections.abc import Sequence
from dataclasses import astuple
from inspect import isclass, isfunction
from numbers import Real
from typing import Any

from sklearn.base import clone

from handful.catalogue.selectors import selector_named
from handful.core.budget import budget_parameter
from handful.core.errors import InputError
from handful.core.progress import progress
from handful.curation.choosing import Chooser, Size
from handful.curation.inputs import (
    check_shared,
    check_whole,
    extraction_for,
    load_input,
    look_alikes,
    name_of,
    path_of,
)
from handful.curation.selection import Selection
from handful.curation.shortlist import Shortlist
from handful.datasets.dataset import Dataset
from handful.methods.selection.wrapping import FunctionSelector


def select(
    data: Any,
    y: Any = None,
    *,
    per_class: int | None = None,
    count: int | None = None,
    within: float | None = None,
    method: Any = None,
    test: Any = None,
    label: str | None = None,
    group: Any = None,
    ignore: str | Sequence[str] | None = None,
    keep: str | Sequence[str] | None = None,
    header: bool | None = None,
    features: str | None = None,
    model: str | None = None,
    seed: int = 0,
) -> Selection:
    """Choose the few samples to keep, measure what that costs, and name the junk.

    This is `handful select` as a function. It prints nothing and writes nothing.

    Parameters
    ----------
    data : path, DataFrame, array or Dataset
        Anything that the command reads; a table with numbers, categories, text and gaps; or rows
        (n, d) or images (n, h, w) or (n, h, w, 3).
    y : array-like or None
        The labels of a DataFrame or an array, in its order. None and NaN mean no label.
    per_class : int or None
        Keep so many of each class.
    count : int or None
        Keep so many in all, shared by class size. It needs no labels.
    within : float or None
        Keep the fewest per class that lose at most so many points of 1-NN accuracy.
    method : str, selector, function or None
        A selector, its name, or "file.py:Name". By default "margin", and "shot_medoids" for a
        video. One that chooses its own size takes none of the three options above.
    test : path, DataFrame, Dataset, (X, y) or None
        Measure accuracy on this, instead of on held-out folds.
    label : str or None
        The column or the array that holds the labels, or "none". By default it is found.
    group : str, array-like or None
        The column that names each sample's group, such as a patient, or the groups themselves.
        A group is held out whole.
    ignore : str or list of str
        Columns that are no features.
    keep : str or list of str
        Columns that are features, though they look like ids.
    header : bool or None
        Whether a CSV or xlsx file has a header, if that is guessed wrong.
    features : str or None
        A feature set of the catalogue. By default, the one that suits the input.
    model : str or None
        Take image embeddings from this model name or folder.
    seed : int
        Varies the random draws.

    Returns
    -------
    Selection
        The picks, the rejects, the cost and the report.

    Raises
    ------
    ValueError
        If the input or an option cannot be used. The message names the cause.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> wine = load_wine(as_frame=True).frame
    >>> result = handful.select(wine, label="target", per_class=2)
    >>> wine.iloc[result.indices].target.tolist()
    [0, 0, 1, 1, 2, 2]
    >>> result.cost.columns.tolist()
    ['model', 'trained_on', 'metric', 'value', 'low', 'high']
    """
    check_shared(features, model, seed)
    size = _size(per_class, count, within)
    selector = _selector(method or "margin", size, seed)
    everything = load_input(
        data,
        test,
        for_embeddings=bool(model) or features == "embeddings",
        y=y,
        label=label,
        group=group,
        ignore=ignore,
        keep=keep,
        header=header,
    )
    everything = _usable(everything, size, has_test=test is not None, has_y=y is not None)
    if everything.kind == "video" and not method:
        selector = selector_named("shot_medoids", seed)
    features, extraction = extraction_for(everything, features, model, seed)

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore", UserWarning)  # The final choice repeats those that matter.
        chooser = Chooser(everything, extraction, selector, size, seed)
        cost = chooser.cost()
        progress("Choosing from all samples")
        whole = chooser.trial(chooser.train, chooser.train[:0])
        warnings.simplefilter("always", UserWarning)
        picks = chooser.choose(whole)
    dataset = everything.subset(chooser.train)
    shortlist = Shortlist(
        source=name_of(data),
        method=type(selector).__name__,
        features=features,
        dataset=dataset,
        X=whole.X,
        picks=picks,
        rejected=getattr(selector, "rejected_", {}),
        cost=cost,
        has_test_set=everything.is_test is not None,
        within=within,
        warnings=[*look_alikes(dataset.classes), *dict.fromkeys(str(w.message) for w in caught)],
    )
    return Selection(shortlist, path_of(data), header)


def _size(per_class: int | None, count: int | None, within: float | None) -> Size:
    check_whole("per_class", per_class)
    check_whole("count", count)
    if within is not None and not (isinstance(within, Real) and 0 <= within < 100):
        raise InputError(f"`within` must be a number of points from 0 to 100, not {within!r}.")
    size = Size(per_class, count, within)
    if sum(value is not None for value in astuple(size)) > 1:
        raise InputError("Give only one of `per_class`, `count` and `within`.")
    return size


def _selector(method: Any, size: Size, seed: int) -> Any:
    if isinstance(method, str):
        selector = selector_named(method, seed)
    elif isfunction(method):
        selector = FunctionSelector(method, random_state=seed)
    else:
        selector = method
    if isclass(selector) or not hasattr(selector, "fit") or not hasattr(selector, "get_params"):
        raise InputError(f"`method` {method} is not a selector.")
    if budget_parameter(selector) and size == Size():
        raise InputError("Say how many to keep, with `per_class`, `count` or `within`.")
    if size != Size() and not budget_parameter(selector):
        raise InputError(f"{method} chooses its own size; leave out the budget.")
    return clone(selector) if selector is method else selector


def _usable(dataset: Dataset, size: Size, *, has_test: bool, has_y: bool) -> Dataset:
    if dataset.is_test is not None and dataset.is_labelled:
        tested, known = (
            set(dataset.labels[rows]) - {""} for rows in (dataset.is_test, ~dataset.is_test)
        )
        if tested.isdisjoint(known):
            raise InputError("The test set has no label that the training set has too.")
        dataset = dataset.without(
            dataset.is_test & (dataset.labels == ""), "in the test set: no label"
        )
    if dataset.is_labelled:
        dataset = dataset.without(dataset.labels == "", "no label")
    if len(dataset.classes) < 2 and (size.within is not None or has_test):
        raise InputError("`within` and `test` measure accuracy, which needs two classes or more.")
    if not dataset.is_labelled and size.per_class:
        advice = ", or name their column with `label`" * bool(dataset.columns)
        raise InputError(f"`per_class` needs labels, and none were found. Use `count`{advice}.")
    if not dataset.is_images and len(dataset.classes) > max(20, len(dataset) / 2):
        advice = "Leave y out." if has_y else 'Name another with `label`, or give `label="none"`.'
        raise InputError(
            f"The label has {len(dataset.classes):,} values in {len(dataset):,} samples, so it is "
            f"no class. {advice}"
        )
    return dataset
