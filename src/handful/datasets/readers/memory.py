"""Readers of what a Python caller holds: a DataFrame or an array, with labels beside it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from handful.core.errors import InputError
from handful.datasets.dataset import Dataset
from handful.datasets.readers.any import run_reader
from handful.datasets.readers.arrays import from_arrays
from handful.datasets.readers.columns import labels_in, table_dataset
from handful.datasets.readers.frames import frame_table
from handful.datasets.readers.limits import BYTES_PER_VALUE, require_room


def read_object(data: Any, options: dict[str, Any], like: Dataset | None = None) -> Dataset:
    """Read a DataFrame as a table file is read, and anything else as an array file is."""
    if isinstance(data, Dataset):
        return run_reader(lambda dataset: dataset, data, "Dataset", options, like)
    if isinstance(data, pd.DataFrame | pd.Series):
        return run_reader(_read_frame, pd.DataFrame(data), "DataFrame", options, like)
    return run_reader(_read_array, data, "array", options, like)


def _read_frame(
    frame: pd.DataFrame,
    y: Any = None,
    label: str | None = None,
    group: Any = None,
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
    expect_label: bool = True,
    like: Dataset | None = None,
    target: str | None = None,
) -> Dataset:
    require_room(BYTES_PER_VALUE * frame.size, "the DataFrame")
    table = frame_table(frame)
    cells, notes = table.cells, []
    if y is not None:
        if label is not None:
            raise InputError("Give the labels as `y`, or name their column as `label`, not both.")
        labels = _per_sample("y", y, len(frame), frame.index)
        if like is None:  # A column that holds the labels would give them away.
            leaks = [
                n for n in cells if n == str(getattr(y, "name", "")) or _holds(cells[n], labels)
            ]
            notes = [f"{name!r} holds y, and is not a feature." for name in leaks]
            cells = cells.drop(columns=leaks)
        cells, label = _with_column(cells, "y", labels)
        target = target or _declared(y)
    if pd.api.types.is_list_like(group):
        groups = _per_sample("group", group, len(frame), frame.index)
        cells, group = _with_column(cells, "group", groups)

    # Messages and ids call a row by its index, unless that cannot tell the rows apart.
    rows = frame.index.to_flat_index().map(str) if frame.index.is_unique else range(len(frame))
    table = replace(table, cells=cells.set_axis(rows), notes=tuple(notes), row_prefix="")
    return table_dataset(table, label, group, ignore, keep, expect_label, like, target)


def _read_array(data: Any, y: Any = None, group: Any = None, target: str | None = None) -> Dataset:
    try:
        X = data if sparse.issparse(data) else np.asarray(data)
        if np.ma.is_masked(data):
            X = data.astype(float).filled(np.nan)
    except ValueError as error:
        raise InputError(f"The samples should all have one shape: {error}") from error
    if X.ndim == 0 or X.dtype.kind not in "biuf":
        raise InputError(
            "The data should be a path, a DataFrame or an array of numbers, but this "
            f"{type(data).__name__} holds {X.dtype.name} values. Categories need a DataFrame, and "
            "free text must be embedded first."
        )
    if X.shape[0] == 0:
        raise InputError("The array holds no samples.")
    arrays = {"X": X}
    if y is not None:
        arrays["y"] = _per_sample("y", y, X.shape[0])
    if group is not None:
        arrays["groups"] = _per_sample("group", group, X.shape[0])
        if (arrays["groups"] == "").any():
            raise InputError(f"Sample {(arrays['groups'] == '').argmax()} has no group.")
    return from_arrays(arrays, target=target or _declared(y))


def _declared(y: Any) -> str | None:
    return "classes" if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype) else None


def _per_sample(
    name: str, values: Any, n_samples: int, index: pd.Index | None = None
) -> np.ndarray:
    """Return one label or group per sample, as text."""
    if np.shape(values) not in ((n_samples,), (n_samples, 1)):
        raise InputError(
            f"`{name}` should hold one value for each of the {n_samples:,} samples, but has the "
            f"shape {np.shape(values)}."
        )
    column = pd.DataFrame(values).iloc[:, 0]
    is_indexed = index is not None and isinstance(values, pd.Series | pd.DataFrame)
    if is_indexed and not column.index.equals(index) and column.index.isin(index).all():
        raise InputError(
            f"`{name}` has the DataFrame's index in another order. Put it in the same order, or "
            f"pass {name}.to_numpy() to match them by position."
        )
    return labels_in(column.reset_index(drop=True))


def _holds(column: pd.Series, labels: np.ndarray) -> bool:
    """Say whether a column holds the labels under any names, apart from gaps in either."""
    known = (
        (labels != "") & column.notna().to_numpy() & (column != "").to_numpy(bool, na_value=False)
    )
    ours, theirs = pd.factorize(column[known])[0], pd.factorize(labels[known])[0]
    if theirs.max(initial=0) >= known.sum() / 2:  # Any two columns of distinct values would match.
        ours, theirs = labels_in(column[known]), labels[known]
    return bool(known.sum() > (labels != "").sum() / 2 and np.array_equal(ours, theirs))


def _with_column(cells: pd.DataFrame, name: str, values: np.ndarray) -> tuple[pd.DataFrame, str]:
    while name in cells:
        name += "_"
    return cells.assign(**{name: values}), name
