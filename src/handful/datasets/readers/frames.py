"""Tables whose columns have types already: DataFrames, and what Parquet, JSON and ARFF load as."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from handful.datasets.readers.cells import clean_text
from handful.datasets.readers.limits import BYTES_PER_VALUE, require_room
from handful.datasets.readers.table import Table, require_distinct

_SPARK_VECTOR = {"type", "size", "indices", "values"}


def frame_table(frame: pd.DataFrame) -> Table:
    """Keep the declared types, spread out records, and turn the rest into text."""
    frame = frame.set_axis(range(1, len(frame) + 1))
    columns = [one for name, cells in frame.items() for one in _columns(str(name).strip(), cells)]
    require_distinct(column.name for column in columns)
    return Table(pd.concat(columns, axis=1) if columns else frame)


def as_written(cells: pd.DataFrame) -> pd.DataFrame:
    """Spell lists as JSON and bytes in hexadecimal, so that a CSV file holds them whole."""

    def spell(cell: Any) -> str:
        return cell.hex() if isinstance(cell, bytes) else json.dumps(cell, default=_plain)

    lists = [name for name in cells if types.is_object_dtype(cells[name])]
    return cells.assign(**{name: cells[name].map(spell, "ignore") for name in lists})


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)


def _columns(name: str, cells: pd.Series) -> Iterator[pd.Series]:
    filled = cells.dropna()
    first = filled.iloc[0] if len(filled) else None
    if isinstance(first, Mapping) and set(first) == _SPARK_VECTOR:
        yield cells.map(lambda cell: _dense(cell, len(cells)), "ignore").rename(name)
    elif isinstance(first, Mapping):
        fields = pd.DataFrame(filled.tolist(), filled.index).reindex(cells.index)
        for field, inner in fields.items():
            yield from _columns(f"{name}.{field}", inner)
    elif types.is_list_like(first) or isinstance(first, bytes):
        yield _of_objects(cells.astype(object)).rename(name)
    else:
        yield _of_scalars(cells).rename(name)


def _of_objects(cells: pd.Series) -> pd.Series:
    filled = cells.dropna()
    if isinstance(filled.iloc[0], bytes):  # Some programs store all their text as bytes.
        try:
            return clean_text(cells.map(bytes.decode, "ignore"))
        except (UnicodeDecodeError, TypeError):
            return cells
    if filled.map(lambda cell: types.is_list_like(cell) and len(cell) <= 1).all():
        inner = cells.map(lambda cell: next(iter(cell), None), "ignore")
        return cells if inner.map(types.is_list_like).any() else _of_scalars(inner)
    return cells


def _of_scalars(cells: pd.Series) -> pd.Series:
    found = types.infer_dtype(cells) if types.is_object_dtype(cells) else None
    if found in ("integer", "floating", "mixed-integer-float", "decimal"):
        return pd.to_numeric(cells)
    if types.is_timedelta64_dtype(cells):
        return cells.dt.total_seconds()
    is_number = types.is_numeric_dtype(cells) and not types.is_bool_dtype(cells)
    is_declared = types.is_datetime64_any_dtype(cells) or isinstance(
        cells.dtype, pd.CategoricalDtype
    )
    return cells if is_number or is_declared else clean_text(cells)


def _dense(vector: Mapping[str, Any], n_rows: int) -> np.ndarray:
    """Spark marks a dense vector with the type 1, and a sparse one with 0."""
    if vector["type"] == 1:
        return np.asarray(vector["values"], dtype=float)
    require_room(BYTES_PER_VALUE * n_rows * vector["size"], "its sparse vectors")
    values = np.zeros(int(vector["size"]))
    values[np.asarray(vector["indices"], dtype=int)] = vector["values"]
    return values
