"""Readers of what a Python caller holds: a DataFrame, an array or texts, with labels beside it."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from handful.core.errors import InputError
from handful.datasets.dataset import Dataset
from handful.datasets.readers.any import run_reader
from handful.datasets.readers.arrays import Unpacking, from_arrays
from handful.datasets.readers.cells import labels_in
from handful.datasets.readers.choices import Choices
from handful.datasets.readers.columns import require_no_paths, table_dataset
from handful.datasets.readers.frames import frame_table
from handful.datasets.readers.limits import BYTES_PER_VALUE, require_room
from handful.datasets.readers.roles import holds


def form_of(data: Any) -> str:
    """Say which reader takes an object: "Dataset", "DataFrame", "text" or "array"."""
    if isinstance(data, Dataset | pd.DataFrame):
        return "Dataset" if isinstance(data, Dataset) else "DataFrame"
    is_flat = isinstance(data, list | tuple) or getattr(data, "ndim", 0) == 1
    if is_flat and any(isinstance(item, str) for item in data):
        return "text"
    return "DataFrame" if isinstance(data, pd.Series) else "array"


def read_object(data: Any, options: dict[str, Any], like: Dataset | None = None) -> Dataset:
    """Read a DataFrame as a table file is read, and numbers as an array file is."""
    form = form_of(data)
    readers = {"DataFrame": _read_frame, "text": _read_texts, "array": _read_array}
    return run_reader(readers.get(form, lambda dataset: dataset), data, form, options, like)  # type: ignore[arg-type]


def _read_frame(data: Any, y: Any = None, like: Dataset | None = None, **choices: Any) -> Dataset:
    frame = pd.DataFrame(data)
    require_room(BYTES_PER_VALUE * frame.size, "the DataFrame")
    table = frame_table(frame)
    cells, notes = table.cells, []
    if y is not None:
        if choices.get("label") is not None:
            raise InputError("Give the labels as `y`, or name their column as `label`, not both.")
        labels = _per_sample("y", y, len(frame), frame.index)
        if like is None:  # A column that holds the labels would give them away.
            leaks = [
                n for n in cells if n == str(getattr(y, "name", "")) or holds(cells[n], labels)
            ] * (cells.shape[1] > 1)
            notes = [f"{name!r} holds y, and is not a feature." for name in leaks]
            cells = cells.drop(columns=leaks)
        cells, choices["label"] = _with_column(cells, "y", labels)
        choices["target"] = choices.get("target") or _declared(y)
    if pd.api.types.is_list_like(choices.get("group")):
        groups = _per_sample("group", choices["group"], len(frame), frame.index)
        cells, choices["group"] = _with_column(cells, "group", groups)

    # Messages and ids call a row by its index, unless that cannot tell the rows apart.
    rows = frame.index.to_flat_index().map(str) if frame.index.is_unique else range(len(frame))
    table = replace(table, cells=cells.set_axis(rows), notes=tuple(notes), row_prefix="")
    return table_dataset(table, Choices(**choices), like)


def _read_texts(
    texts: Any,
    y: Any = None,
    group: Any = None,
    target: str | None = None,
    like: Dataset | None = None,
) -> Dataset:
    name = like.schema[0].name if like is not None and like.kind == "text" else "text"
    column = pd.Series(texts, dtype="string", name=name)
    require_no_paths(column)
    return _read_frame(column, y, like, group=group, target=target, text=[name])


def _read_array(
    data: Any,
    y: Any = None,
    group: Any = None,
    target: str | None = None,
    like: Dataset | None = None,
) -> Dataset:
    try:
        X = data if sparse.issparse(data) else np.asarray(data)
        if np.ma.is_masked(data):
            X = data.astype(float).filled(np.nan)
    except ValueError as error:
        raise InputError(f"The samples should all have one shape: {error}") from error
    if X.ndim == 0 or X.dtype.kind not in "biuf":
        raise InputError(
            "The data should be a path, a DataFrame, a list of texts or an array of numbers, but "
            f"this {type(data).__name__} holds {X.dtype.name} values. Categories need a DataFrame."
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
    return from_arrays(arrays, Unpacking(target=target or _declared(y), like=like))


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


def _with_column(cells: pd.DataFrame, name: str, values: np.ndarray) -> tuple[pd.DataFrame, str]:
    while name in cells:
        name += "_"
    return pd.concat([cells, pd.Series(values, cells.index, "string", name)], axis=1), name
