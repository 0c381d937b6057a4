"""`select`: the few to keep, what that costs, and which ones are junk."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from inspect import isclass, isfunction
from typing import Any

import numpy as np
from sklearn.base import clone, is_regressor

from handful.catalogue.models import is_network, model_named, suited_model
from handful.catalogue.selectors import selector_named
from handful.core.blocks import take_rows
from handful.core.budget import budget_parameter
from handful.core.errors import InputError
from handful.core.types import Indices
from handful.curation.choosing import Chooser, Source
from handful.curation.describing import describe
from handful.curation.inputs import (
    check_shared,
    load_input,
    look_alikes,
    name_of,
    path_of,
    require_few_classes,
)
from handful.curation.inspection import Inspection, find_leaks
from handful.curation.labelling import label_options, relabelled
from handful.curation.models import Models
from handful.curation.named_rows import NamedRows
from handful.curation.networks import as_network_input, check_for_network
from handful.curation.selection import Selection
from handful.curation.shortlist import Shortlist
from handful.curation.sizes import OPTIONS, Size
from handful.datasets.dataset import IN_TEST_SET, Dataset
from handful.methods.models.convnets.classifier import network_in
from handful.methods.quality.copies import Copies
from handful.methods.selection.base import Selector
from handful.methods.selection.picks import wrapper_in
from handful.methods.selection.wrapping import FunctionSelector


def select(
    data: Any,
    y: Any = None,
    *,
    per_class: int | None = None,
    count: int | None = None,
    share: float | None = None,
    within: float | None = None,
    for_model: Any = None,
    include: Any = None,
    exclude: Any = None,
    labels: Any = None,
    method: Any = None,
    test: Any = None,
    label: str | None = None,
    target: str | None = None,
    group: Any = None,
    ignore: str | Sequence[str] | None = None,
    keep: str | Sequence[str] | None = None,
    text: str | Sequence[str] | None = None,
    category: str | Sequence[str] | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    header: bool | None = None,
    features: str | None = None,
    model: str | None = None,
    seed: int = 0,
) -> Selection:
    """Choose the few samples to keep, measure what that costs, and name the junk.

    This is `handful select` as a function. It prints nothing and writes nothing.

    Parameters
    ----------
    data : path, DataFrame, array, list of str or Dataset
        Anything that the command reads; a table with numbers, categories, dates, text and gaps;
        texts; or rows (n, d) or images (n, h, w) or (n, h, w, 3).
    y : array-like or None
        The labels or numeric target of a DataFrame or an array, in its order. None and NaN mean
        that a sample has none.
    per_class : int or None
        Keep so many of each class.
    count : int or None
        Keep so many in all, shared by class size. It needs no labels.
    share : float or None
        Keep this share of the samples, such as 0.1.
    within : float or None
        Keep the fewest with which the model surely loses at most so many points: of accuracy and
        balanced accuracy, or of R².
    for_model : str, estimator or None
        The model that you will train: "svm", "logistic", "forest", "boosting", "mlp", "nn", "ns",
        "src", "convnet" or "small_convnet"; a scikit-learn classifier or regressor; or
        "file.py:Name". By default, one that suits the data.
    include : ids, positions, path, DataFrame, Selection or None
        Samples that must be kept, and count toward the size: such as an earlier selected.csv.
    exclude : ids, positions, path, DataFrame, Selection or None
        Samples to leave out altogether, with their copies; or a report's saved decisions.
    labels : path, DataFrame, mapping, a list of those, or None
        Labels that replace the input's own, such as a report's saved decisions.
    method : str, selector, function or None
        A selector, its name, or "file.py:Name". By default "tailored", and "shot_medoids" for a
        video. One that chooses its own size takes none of the four sizes above.
    test : path, DataFrame, Dataset, (X, y) or None
        Measure accuracy on this, instead of on held-out folds.
    label : str or None
        The column or the array that holds the labels, or "none". By default it is found.
    target : {"classes", "number"} or None
        What labels that are numbers mean. By default it is found, or you are asked.
    group : str, array-like or None
        The column that names each sample's group, such as a patient, or the groups themselves.
        For image files, "folder" or a regular expression for their paths. A group is held out
        whole.
    ignore : str or list of str
        Columns that are no features.
    keep : str or list of str
        Columns that are features, though they look like ids.
    text, category : str or list of str
        Columns that hold text, or categories, whatever they look like.
    decimal : {"point", "comma"} or None
        The decimal mark, if a table's numbers can be read with either.
    day_first : bool or None
        Whether a date such as 01/02/2024 has the day first, if no other date tells.
    header : bool or None
        Whether a CSV or xlsx file has a header, if that is guessed wrong.
    features : str or None
        A feature set of the catalogue. By default, the one that suits the input.
    model : str or None
        Take embeddings from this model name or folder.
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
    size = Size(per_class, count, share, within)
    selector = _selector(method or "tailored", size, seed)
    # A wrapper that comes as an object has its model and its scoring already.
    is_set_up, wrapper = not isinstance(method, str | None), wrapper_in(selector)
    for_model = wrapper.model if wrapper and is_set_up and for_model is None else for_model
    wanted = None if for_model is None else model_named(for_model)
    # The model, or a network that the method trains, must be given the pixels.
    network = wanted if is_network(wanted) else network_in(selector)
    if network:
        check_for_network(wanted, wrapper, features, model, within)
    everything = load_input(
        data,
        test,
        for_embeddings=bool(model) or features == "embeddings",
        usual_target=_target_of(wanted),
        y=y,
        **label_options(data, label, labels),
        target=target,
        group=group,
        ignore=ignore,
        keep=keep,
        text=text,
        category=category,
        decimal=decimal,
        day_first=day_first,
        header=header,
    )
    own = np.arange(len(everything)) if test is None else everything.training_rows
    everything = relabelled(everything, labels, own, label, target)
    everything = _labelled(everything, has_test=test is not None)
    named = NamedRows.of(include, exclude, everything)
    everything = everything.subset(named.left)
    _check_target(everything, size, wanted, has_test=test is not None, has_y=y is not None)
    if everything.kind == "video" and not method:
        selector = selector_named("shot_medoids", seed)
    if len(named.included) and not (size and isinstance(selector, Selector)):
        raise InputError("`include` needs a `method` with a budget that extends handful.Selector.")
    if network:
        described = as_network_input(everything, network, seed)
    else:
        described = describe(everything, features, model, seed)
    features, read = described.name, described.dataset
    everything, kept = _without_leaks(read, described.copies)
    dataset = everything.subset(everything.training_rows)
    trained = suited_model(dataset, features) if wanted is None else wanted
    if wrapper:
        scoring = wrapper.scoring if is_set_up and wrapper.scoring else _scoring(everything, size)
        wrapper.set_params(model=trained, scoring=scoring)
    models = Models(trained, everything, seed)

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")  # The final choice repeats those that matter.
        source = Source(
            everything,
            described.extraction,
            take_rows(described.rows, kept),
            described.copies.among(kept),
        )
        included = np.searchsorted(kept, named.included)
        chooser = Chooser(source, selector, models, size, included, seed)
        chooser.search()
        whole, picker = chooser.whole
        inspection = Inspection(read, described.copies, read.training_rows, whole.X, features)
        picker.findings = inspection.findings
        with warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)
            picks = chooser.choose()
        chooser.measure(picks)
    notices = [*_untrained_classes(everything), *look_alikes(dataset.classes), *named.warnings]
    notices += [str(warning.message) for warning in caught]
    shortlist = Shortlist(
        source=name_of(data),
        method=type(selector).__name__,
        winner=chooser.winner,
        features=features,
        dataset=dataset,
        X=whole.X,
        picks=picks,
        named=named,
        rejected=chooser.rejected,
        inspection=inspection,
        costs=chooser.costs,
        curve=chooser.curve,
        keeps_all=chooser.keeps_all,
        is_chosen_anew=chooser.is_chosen_anew,
        is_chosen_once=chooser.is_chosen_once,
        is_network=models.network is not None,
        steps_on_all=models.steps_on_all,
        is_model_named=wanted is not None,
        has_test_set=everything.is_test is not None,
        within=within,
        warnings=list(dict.fromkeys(notices)),
    )
    return Selection(shortlist, path_of(data), header)


def _target_of(model: Any) -> str | None:
    """An estimator says what it predicts; a name serves for either."""
    if model is None or isinstance(model, str):
        return None
    return "number" if is_regressor(model) else "classes"


def _scoring(dataset: Dataset, size: Size) -> Any:
    if dataset.target == "number":
        return "r2"
    return "balanced_accuracy" if size.within is None else ["balanced_accuracy", "accuracy"]


def _selector(method: Any, size: Size, seed: int) -> Any:
    if isinstance(method, str):
        selector = selector_named(method, seed)
    elif isfunction(method):
        selector = FunctionSelector(method, random_state=seed)
    else:
        selector = method
    if isclass(selector) or not hasattr(selector, "fit") or not hasattr(selector, "get_params"):
        raise InputError(f"`method` {method} is not a selector.")
    if budget_parameter(selector) and not size:
        raise InputError(f"Say how many to keep, with {OPTIONS}.")
    if size and not budget_parameter(selector):
        raise InputError(f"{method} chooses its own size; leave out the budget.")
    return clone(selector) if selector is method else selector


def _labelled(dataset: Dataset, *, has_test: bool) -> Dataset:
    """Leave out the samples that lack a label, where others have one."""
    if dataset.is_test is not None and dataset.is_labelled:
        tested, known = (
            set(dataset.labels[rows]) - {""} for rows in (dataset.is_test, ~dataset.is_test)
        )
        is_unusable = tested.isdisjoint(known) and not (dataset.target == "number" and tested)
        if is_unusable and (tested or has_test):
            examples = (f"{str(min(labels))!r}" if labels else "none" for labels in (tested, known))
            raise InputError(
                "The test set has no label that the training set has too: it has {}, for example, "
                "and training {}.".format(*examples)
            )
        dataset = dataset.without(
            dataset.is_test & (dataset.labels == ""), IN_TEST_SET + "no label"
        )
        if not tested:  # As a competition's download has it.
            dataset = replace(dataset, is_test=None)
    if dataset.is_labelled:
        dataset = dataset.without(dataset.labels == "", "no label")
    if dataset.test_mask.all():
        raise InputError("No training sample is left to choose from.")
    return dataset


def _without_leaks(dataset: Dataset, copies: Copies) -> tuple[Dataset, Indices]:
    """Leave out the test samples that copy training samples. Also return the rows that stay."""
    leaks = find_leaks(dataset, copies)
    is_leak = np.isin(np.arange(len(dataset)), list(leaks))
    reasons = [IN_TEST_SET + detail for _, detail in leaks.values()]
    dataset = dataset.without(is_leak, reasons)
    is_test = dataset.is_test if dataset.test_mask.any() else None
    return replace(dataset, is_test=is_test), np.flatnonzero(~is_leak)


def _check_target(dataset: Dataset, size: Size, model: Any, *, has_test: bool, has_y: bool) -> None:
    if model is not None and not dataset.can_be_predicted:
        raise InputError(
            "`for_model` needs something to predict: two classes or more, or a number."
        )
    if not dataset.can_be_predicted and (size.within is not None or has_test):
        raise InputError("`within` and `test` need two classes or more, or a number to predict.")
    if dataset.target == "number" and size.per_class:
        raise InputError(
            "The label is a number, so it is no class, and `per_class` has no meaning. Use `count` "
            'or `share`; or if the numbers name classes, give `target="classes"`.'
        )
    if not dataset.is_labelled and size.per_class:
        advice = ", or name their column with `label`" * bool(dataset.schema)
        raise InputError(f"`per_class` needs labels, and none were found. Use `count`{advice}.")
    hint = f"{type(model).__name__} is a classifier: for a quantity, give a regressor."
    require_few_classes(dataset, has_y=has_y, advice=hint if _target_of(model) else None)


def _untrained_classes(dataset: Dataset) -> list[str]:
    is_new = ~np.isin(dataset.y, dataset.y[dataset.training_rows])
    known = {name.casefold(): name for name in set(dataset.labels[dataset.training_rows].tolist())}
    names = ", ".join(
        repr(name)
        + "".join(
            f" (it has {known[near]!r})"
            for near in get_close_matches(name.casefold(), known, 1, 0.8)
        )
        for name in np.unique(dataset.labels[is_new]).tolist()[:5]
    )
    line = f"{is_new.sum():,} test samples count as wrong, as training lacks their class: {names}."
    return [line] * bool(is_new.any())
