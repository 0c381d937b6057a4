"""Sets our measurements beside another source's."""

import pandas as pd

from handful.experiments.reporting.results import Results
from handful.rendering.tables import MISSING

_KEYS = ["dataset", "features", "method", "classifier"]


def beside_published(results: Results, reference: pd.DataFrame) -> pd.DataFrame:
    """Give "ours (theirs)" for each row of `reference`, at the `row` and `column` that it names.

    Its `measure` is a column of the tidy table, and its `value` a percentage. Its `budget` may be
    empty where there is only one.
    """
    rows = results.measured

    def ours(wanted: pd.Series) -> float:
        keys = wanted[[*_KEYS, "budget"]].dropna()
        return 100 * rows[wanted.measure][(rows[keys.index] == keys).all(axis=1)].mean()

    paired = reference.assign(ours=reference.apply(ours, axis=1))
    paired["cell"] = paired.ours.map("{:.1f}".format) + paired.value.map(" ({:.1f})".format)
    cells = paired.pivot(index="row", columns="column", values="cell")
    cells = cells.reindex(index=paired.row.unique(), columns=paired.column.unique())
    return cells.fillna(MISSING).rename_axis(index=None)
