"""`annotate`: label a few samples, and let the labels spread to the rest."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from handful.core.errors import InputError
from handful.core.neighbours import nearest
from handful.core.progress import progress
from handful.core.types import Array, Floats, Indices
from handful.curation.annotation import Annotation
from handful.curation.describing import describe
from handful.curation.inputs import check_shared, check_whole, load_input, path_of
from handful.curation.labelling import label_options, read_sheets
from handful.datasets.dataset import Dataset
from handful.evaluation.intervals import Estimate
from handful.evaluation.spreading import spread_accuracy
from handful.methods.propagation.plcp import PLCP
from handful.methods.propagation.queries import worth_labelling
from handful.methods.selection.base import SelectionWarning

_BALANCES: tuple[str | bool, ...] = ("auto", True)
_NEXT_SUGGESTIONS = 20


def annotate(
    data: Any,
    *,
    suggest: int | None = None,
    labels: Any = None,
    label: str | None = None,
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
) -> Annotation:
    """Say which samples are most worth labelling, and spread the labels that there are.

    This is `handful annotate` as a function. It prints nothing and writes nothing.

    Parameters
    ----------
    data : path, DataFrame, array, list of str or Dataset
        As for `select`. Labels that it has already count as given, unless every sample has one.
    suggest : int or None
        How many samples to ask about. With `labels`, 20 by default.
    labels : path, DataFrame, mapping, a list of those, or None
        Filled-in sheets, with the columns `label` and `id` or `index`; or labels by the samples'
        positions. Of several, the later label wins.
    label : str or None
        The column or the array of `data` that holds any labels so far, or "none".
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
    Annotation
        The next sheet to fill in and, with `labels`, a label for every sample.

    Raises
    ------
    ValueError
        If the input or an option cannot be used. The message names the cause.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> X, truth = load_wine(return_X_y=True)
    >>> sheet = handful.annotate(X, suggest=9).to_label
    >>> sheet["label"] = truth[sheet["index"]]
    >>> spread = handful.annotate(X, labels=sheet).labels
    >>> print(np.mean(spread.label.astype(int) == truth).round(1))
    0.9
    """
    check_shared(features, model, seed)
    check_whole("suggest", suggest)
    has_sheets = labels is not None and not (isinstance(labels, list | tuple) and not labels)
    if not suggest and not has_sheets:
        raise InputError("Give `suggest` to start, or `labels` to spread a filled-in sheet.")
    dataset = load_input(
        data,
        for_embeddings=bool(model) or features == "embeddings",
        usual_target="classes",
        **label_options(data, label, labels) | {"guess_label": False},
        ignore=ignore,
        keep=keep,
        text=text,
        category=category,
        decimal=decimal,
        day_first=day_first,
        header=header,
    )
    if dataset.target == "number":
        raise InputError("`annotate` spreads classes, but this dataset's target is a number.")
    given, from_sheets = _given_labels(dataset, labels, label)
    described = describe(dataset, features, model, seed)
    rows = described.rows
    X = np.asarray(described.extraction.fit_split(rows, np.zeros(len(rows)), rows[:0])[0], float)

    spread, beliefs, accuracy = _spread(dataset, X, given) if has_sheets else (None, None, None)
    progress("Choosing what to label")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SelectionWarning)  # The summary gives the count.
        asked = worth_labelling(X, given != "", suggest or _NEXT_SUGGESTIONS, seed, beliefs)
    return Annotation(dataset, given, asked, from_sheets, spread, accuracy, path_of(data))


def _given_labels(dataset: Dataset, sheets: Any, label: str | None) -> tuple[Array, Indices]:
    """Return each sample's label or "", and the rows that a sheet labelled. Later sheets win."""
    labels = dataset.labels.astype(object)
    if (labels != "").all():
        progress("Setting aside the input's own labels, since they leave nothing to annotate")
        labels[:] = ""
    entries = read_sheets(sheets, dataset, np.arange(len(dataset)), label)
    if sheets is not None and not entries and (labels == "").all():
        raise InputError("`labels` gives no label to spread.")
    labels[list(entries)] = list(entries.values())
    return labels.astype(str), np.array(list(entries), dtype=np.intp)


def _spread(
    dataset: Dataset, X: Floats, given: Array
) -> tuple[pd.DataFrame, Floats, Estimate | None]:
    progress("Spreading the labels")
    with warnings.catch_warnings():
        # One label per class is fine.
        warnings.filterwarnings("ignore", "The number of unique classes")
        model = PLCP(unlabelled=None, form="sparse").fit(X, given)
    # The counts of labels that were asked for say little about the classes' sizes, so the held-out
    # labels decide whether to trust them, each for the samples that it is the nearest to.
    weights = np.bincount(nearest(X, X[given != ""])[0][:, 0], minlength=len(X[given != ""]))
    y = np.searchsorted(model.classes_, given[given != ""])
    options = dict(zip(_BALANCES, model.held_out_options(_BALANCES), strict=True))
    model.balance = max(options, key=lambda rule: weights @ (options[rule].argmax(axis=1) == y))
    # An unreached sample only copies the nearest label, and is what most needs asking about.
    beliefs = model.label_distributions_ * ~model.unreached_[:, None]
    accuracy = spread_accuracy(options[model.balance], y, weights, beliefs[given == ""])
    table = pd.DataFrame(
        {
            "index": dataset.positions,
            "id": dataset.ids,
            "label": model.transduction_,
            "confidence": beliefs.max(axis=1).round(4),
            "source": np.select([given != "", model.unreached_], ["given", "unreached"], "spread"),
        }
    )
    skipped = [(item.position, item.id, "", 0.0, "skipped") for item in dataset.skipped]
    table = pd.concat([table, pd.DataFrame(skipped, columns=table.columns)]) if skipped else table
    return table.sort_values("index", ignore_index=True), beliefs, accuracy
