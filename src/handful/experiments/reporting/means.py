"""Tables of means over splits."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from handful.experiments.reporting.blocks import Table
from handful.experiments.reporting.pairs import PAIRED_TEST, leads
from handful.experiments.reporting.results import control_of
from handful.rendering.tables import ABOVE, BELOW, MISSING, formatted


def mean_sd(
    rows: pd.DataFrame,
    index: str | Sequence[str],
    columns: str,
    value: str = "accuracy",
    *,
    scale: float = 100,
    digits: int = 1,
    control: str | None = None,
) -> pd.DataFrame:
    """Give the mean and, over two splits or more, the standard deviation. Order is kept.

    An arrow marks the means that differ significantly from the `control`'s.
    """
    keys = [index] if isinstance(index, str) else list(index)
    groups = (rows[value] * scale).groupby([rows[key] for key in (*keys, columns)], sort=False)
    text = groups.mean().map(lambda mean: formatted(mean, digits))
    text += groups.std().map(lambda sd: "" if pd.isna(sd) else f" ± {sd:.{digits}f}")
    n_splits = rows.groupby([*keys, columns], sort=False).split.nunique()
    most = rows.groupby("benchmark").split.transform("nunique")
    most = most.groupby([rows[key] for key in (*keys, columns)], sort=False).max()
    text += (" (" + n_splits.astype(str) + " of the splits)").where(n_splits < most, "")
    cells = text.rename("cell").reset_index()
    if control:
        by = [key for key in (*keys, columns) if key != "title"]
        found = cells.join(leads(rows, control, by, value), on=[*by, "title"])
        cells["cell"] = np.select([found.low > 0, found.high < 0], [BELOW, ABOVE], "") + cells.cell
    table = cells.pivot(index=index, columns=columns, values="cell")
    order = cells.drop_duplicates(keys).set_index(index).index
    return table.reindex(index=order, columns=cells[columns].unique()).fillna(MISSING)


def score_table(
    name: str,
    subject: str,
    rows: pd.DataFrame,
    index: str | Sequence[str],
    columns: str,
    value: str = "accuracy",
    *,
    digits: int = 1,
) -> Table:
    """Tabulate a score or an error, with the best in bold and each tested against the control."""
    control = control_of(rows)
    cells = mean_sd(rows, index, columns, value, digits=digits, control=control)
    subject = subject.removesuffix(".") + (": mean ± sd." if rows.split.nunique() > 1 else ".")
    if rows.split.nunique() > 1 and rows.title.nunique() > 1:
        subject += f" {BELOW} {ABOVE}: below or above {control} by {PAIRED_TEST}, at 5% each."
    return Table(name, subject, cells, rows, "lowest" if value == "error" else "highest")


def time_unit(rows: pd.DataFrame) -> str:
    """Name what `seconds` holds. In tables without `wall_seconds` it is the elapsed time."""
    return "CPU seconds" if "wall_seconds" in rows else "Seconds"
