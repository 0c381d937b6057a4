"""Tables of means over splits."""

from collections.abc import Sequence

import pandas as pd

from handful.rendering.tables import MISSING, formatted


def mean_sd(
    rows: pd.DataFrame,
    index: str | Sequence[str],
    columns: str,
    value: str = "accuracy",
    *,
    scale: float = 100,
    digits: int = 1,
) -> pd.DataFrame:
    """Give the mean and, over two splits or more, the standard deviation. Order is kept."""
    keys = [index] if isinstance(index, str) else list(index)
    groups = (rows[value] * scale).groupby([rows[key] for key in (*keys, columns)], sort=False)
    text = groups.mean().map(lambda mean: formatted(mean, digits))
    text += groups.std().map(lambda sd: "" if pd.isna(sd) else f" ± {sd:.{digits}f}")
    cells = text.rename("cell").reset_index()
    table = cells.pivot(index=index, columns=columns, values="cell")
    order = cells.drop_duplicates(keys).set_index(index).index
    return table.reindex(index=order, columns=cells[columns].unique()).fillna(MISSING)


def time_unit(rows: pd.DataFrame) -> str:
    """Name what `seconds` holds. In tables without `wall_seconds` it is the elapsed time."""
    return "CPU seconds" if "wall_seconds" in rows else "Seconds"
