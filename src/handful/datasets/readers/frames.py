"""Tables whose columns have types already: DataFrames, and what Parquet and ARFF load as."""

import pandas as pd
from pandas.api.types import is_bool_dtype, is_list_like, is_numeric_dtype

from handful.datasets.readers.cells import clean_text
from handful.datasets.readers.grids import Table, require_distinct


def frame_table(frame: pd.DataFrame) -> Table:
    """Keep numbers, spread out lists, and turn the rest into text as a CSV file holds it."""
    frame = frame.set_axis(range(1, len(frame) + 1))
    columns = [_columns_of(str(name).strip(), cells) for name, cells in frame.items()]
    cells = pd.concat(columns, axis=1) if columns else frame
    require_distinct(cells.columns)
    categories = frame.select_dtypes("category").columns
    return Table(cells, categories=tuple(str(name).strip() for name in categories))


def _columns_of(name: str, cells: pd.Series) -> pd.DataFrame:
    filled = cells.dropna()
    if len(filled) and is_list_like(filled.iloc[0]):
        elements = pd.DataFrame(filled.tolist(), filled.index).reindex(cells.index)
        return elements.add_prefix(f"{name}[").add_suffix("]").apply(_numbers_or_text)
    return _numbers_or_text(cells).to_frame(name)


def _numbers_or_text(cells: pd.Series) -> pd.Series:
    if is_numeric_dtype(cells) and not is_bool_dtype(cells):
        return cells
    try:
        return clean_text(cells)
    except UnicodeDecodeError:  # Binary data is no feature, and counts as an empty column.
        return pd.Series("", cells.index, dtype="string")
