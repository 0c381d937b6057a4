"""Paired differences on one dataset: every method has the same splits."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from handful.evaluation.significance import paired_reach
from handful.experiments.reporting.results import control_of, score_matrix
from handful.rendering.axes import label_edges, named_rows
from handful.rendering.palette import COLOURS, GREY
from handful.rendering.tables import MISSING

PAIRED_TEST = "Nadeau and Bengio's corrected t-test over the splits"


def leads(rows: pd.DataFrame, control: str, by: Sequence[str], value: str) -> pd.DataFrame:
    """Return the control's mean `lead` in points over each title, with its 95% `low` and `high`.

    `by` has the columns that tell one comparison from another, beside the title.
    """
    keys = list(dict.fromkeys(["benchmark", "split", *by]))
    rows = rows.assign(ratio=rows.n_test / rows.n_train)
    means = rows.groupby([*keys, "title"], sort=False)[[value, "ratio"]].mean().reset_index()
    ours = means[means.title == control].rename(columns={value: "ours"})[[*keys, "ours"]]
    pairs = means[means.title != control].merge(ours, on=keys)
    pairs["lead"] = (100 * (pairs.ours - pairs[value])).round(8)
    groups = pairs.groupby([*by, "title"], sort=False)
    # Repeats that give one and the same difference say nothing of its uncertainty.
    variance = groups.lead.var().where(groups.lead.nunique() > 1)
    reach = paired_reach(variance, groups.size(), groups.ratio.mean())
    lead = groups.lead.mean()
    return pd.DataFrame({"lead": lead, "low": lead - reach, "high": lead + reach})


def interval_cells(found: pd.DataFrame) -> pd.DataFrame:
    """Spell `leads` by one column, as a table with a row for each title."""
    spans = (f" ({row.low:.1f} to {row.high:.1f})" for row in found.itertuples())
    texts = [
        f"{lead:+.1f}{span * ('nan' not in span)}"
        for lead, span in zip(found.lead, spans, strict=True)
    ]
    cells = pd.Series(texts, found.index).unstack(0)
    columns, titles = (found.index.unique(level) for level in (0, 1))
    return cells.reindex(index=titles, columns=columns).fillna(MISSING)


def beside_the_best(rows: pd.DataFrame, value: str = "accuracy") -> str:
    """Set the control beside the best other method of one benchmark, in a sentence."""
    means = 100 * score_matrix(rows, value).iloc[0].dropna()
    control = control_of(rows[rows.title.isin(means.index)])
    if len(means) == 1:
        return f"{control} scores {means[control]:.1f}%."
    rival = means.drop(control).idxmax()
    text = (
        f"{control} scores {means[control]:.1f}%, and the best other, {rival}, {means[rival]:.1f}%"
    )
    found = leads(rows, control, [], value).reindex([rival]).iloc[0]
    if pd.isna(found.low):
        return f"{text}."
    return f"{text} (a lead of {found.low:+.1f} to {found.high:+.1f} points, by the paired t-test)."


def interval_plot(found: dict[str, pd.DataFrame], label: str) -> Figure:
    """Give each frame of `leads` a panel, and each of its rows a line: grey if it may be 0."""
    names = list(dict.fromkeys(name for frame in found.values() for name in frame.index))
    figure, axes = named_rows(len(found), names, title_lines=2)
    for axis, (title, frame) in zip(axes, found.items(), strict=True):
        axis.axvline(0, color="black", lw=0.6)
        for name, row in frame.iterrows():
            colour = COLOURS[1] if row.low > 0 else COLOURS[0] if row.high < 0 else GREY
            axis.plot([row.low, row.high], [names.index(name)] * 2, color=colour, lw=1.2)
            axis.plot(row.lead, names.index(name), "o", color=colour)
        axis.set_title(title)
    label_edges(axes, label)
    return figure
