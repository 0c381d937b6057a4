"""Picks that were made for one model, judged by another."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from handful.experiments.reporting.blocks import Block, Finding, Plot, Table
from handful.experiments.reporting.results import score_matrix
from handful.rendering.axes import panels
from handful.rendering.tables import formatted


def transfer_blocks(
    name: str, where: str, rows: pd.DataFrame, others: pd.DataFrame
) -> Iterator[Block]:
    """Show the first wrapper's matrix, above the rows of `others`: rivals at the same budget."""
    if not (rows.chosen_for != "").any():
        return
    wrapper = rows.title[rows.chosen_for != ""].iloc[0]
    rows = rows[rows.title == wrapper]
    shown = pd.concat([rows.assign(title="For " + rows.chosen_for), others])
    by_judge = shown.groupby("classifier_title", sort=False)
    means = pd.DataFrame({judge: 100 * score_matrix(own).mean() for judge, own in by_judge})
    means = means.reindex(shown.title.unique()).rename_axis("title")

    scores = 100 * rows.groupby(["classifier_title", "chosen_for", "source"]).accuracy.mean()
    pairs = scores.groupby(level=[0, 1]).mean()
    losses = pd.Series(
        {(j, m): pairs.get((j, j)) - v for (j, m), v in pairs.items() if j != m and (j, j) in pairs}
    )
    if len(losses):
        judge, model = losses.idxmax()
        yield Finding(
            f"Picks that {wrapper} made for another model cost {losses.mean():.1f} points on "
            f"average, and at most {losses.max():.1f} (made for {model}, judged by {judge})."
        )
    subject = (
        f"Mean accuracy (%) on {where} of the picks that {wrapper} made for one model (rows), "
        "judged by each (columns)."
    )
    yield Plot(
        name, f"{subject} Darker is farther below the column's best.", partial(_matrix, means)
    )
    yield Table(name, subject, means.map(formatted), shown, "highest")


def _matrix(means: pd.DataFrame) -> Figure:
    figure, (axis,) = panels(1, height=0.2 * len(means) + 0.75)
    sns.heatmap(
        means.max() - means,
        annot=means,
        fmt=".1f",
        annot_kws={"size": 6.5},
        cmap="Oranges",
        cbar=False,
        linewidths=0.5,
        xticklabels=True,
        yticklabels=True,
        ax=axis,
    )
    axis.set_xticklabels(means.columns, rotation=30, ha="right", rotation_mode="anchor")
    axis.set(xlabel="Judged by", ylabel="")
    axis.tick_params(length=0)
    axis.grid(visible=False)
    return figure
