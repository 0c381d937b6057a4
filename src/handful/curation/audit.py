"""`audit`: wrong labels, duplicates, leaks and outliers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from handful.core.blocks import as_floats, take_rows
from handful.curation.audited import Audit
from handful.curation.describing import describe
from handful.curation.inputs import (
    check_shared,
    load_input,
    name_of,
    path_of,
    require_few_classes,
)
from handful.curation.inspection import Inspection
from handful.curation.labelling import label_options, relabelled


def audit(
    data: Any,
    y: Any = None,
    *,
    test: Any = None,
    labels: Any = None,
    label: str | None = None,
    target: str | None = None,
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
) -> Audit:
    """Name the wrong labels, duplicates, leaks and outliers.

    This is `handful audit` as a function. It prints nothing and writes nothing.

    Parameters
    ----------
    data : path, DataFrame, array, list of str or Dataset
        As for `select`. It needs no labels.
    y : array-like or None
        The labels or numeric target of a DataFrame or an array, in its order.
    test : path, DataFrame, array, Dataset, (X, y) or None
        A test set, whose samples are checked for copies in `data`.
    labels : path, DataFrame, mapping, a list of those, or None
        Labels that replace the input's own, such as a report's saved decisions.
    label : str or None
        The column or the array that holds the labels, or "none". By default it is found.
    target : {"classes", "number"} or None
        What labels that are numbers mean. By default it is found, or you are asked.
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
        Varies any features that draw random numbers. The detectors draw none.

    Returns
    -------
    Audit
        A score for every sample, the issues, and the report.

    Raises
    ------
    ValueError
        If the input or an option cannot be used. The message names the cause.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> X, y = load_wine(return_X_y=True)
    >>> y[3], X[100] = 2, X[90]
    >>> handful.audit(X, y).issues.head(2)[["index", "issue", "detail"]]
       index        issue        detail
    0      3  wrong_label  looks like 0
    1    100    duplicate     copies 90
    """
    check_shared(features, model, seed)
    dataset = load_input(
        data,
        test,
        for_embeddings=bool(model) or features == "embeddings",
        needs_test_labels=False,
        y=y,
        **label_options(data, label, labels),
        target=target,
        ignore=ignore,
        keep=keep,
        text=text,
        category=category,
        decimal=decimal,
        day_first=day_first,
        header=header,
    )
    rows = np.arange(len(dataset)) if test is None else dataset.training_rows
    dataset = relabelled(dataset, labels, rows, label, target)
    require_few_classes(dataset, has_y=y is not None)
    described = describe(dataset, features, model, seed)
    dataset, own = described.dataset, take_rows(described.rows, rows)
    X = described.extraction.fit_split(own, np.nan_to_num(dataset.targets[rows]), own[:0])[0]
    inspection = Inspection(dataset, described.copies, rows, as_floats(X), described.name)
    return Audit(inspection, name_of(data), path_of(data))
