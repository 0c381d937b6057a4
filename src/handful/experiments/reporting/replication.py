"""Sets our measurements beside another source's."""

import pandas as pd

from handful.experiments.reporting.results import Results
from handful.rendering.tables import MISSING

_KEYS = ["dataset", "features", "method", "classifier"]


def beside_published(results: Results, reference: pd.DataFrame) -> pd.DataFrame:
    """Give "ours (theirs)" for each row of `reference`, at the `row` and `column` that it names.

    Its `measure` is "accuracy" or "kept", and its `value` a percentage.
    """
    rows = results.rows()
    rows = rows.assign(accuracy=100 * rows.accuracy, kept=100 * rows.kept / rows.n_train)
    means = rows.groupby(_KEYS)[["accuracy", "kept"]].mean().rename_axis(columns="measure").stack()
    paired = reference.join(means.rename("ours"), on=[*_KEYS, "measure"])
    paired["cell"] = paired.ours.map("{:.1f}".format) + paired.value.map(" ({:.1f})".format)
    cells = paired.pivot(index="row", columns="column", values="cell")
    cells = cells.reindex(index=paired.row.unique(), columns=paired.column.unique())
    return cells.fillna(MISSING).rename_axis(index=None)
