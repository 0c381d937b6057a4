"""Picks that were made for one model, judged by another."""

from collections.abc import Iterator
from functools import partial

import numpy as np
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
    """Show each wrapper's matrix, above the rows of `others`: rivals at the same budget."""
    wrappers = rows[rows.chosen_for != ""].groupby("title", sort=False)
    for number, (wrapper, own) in enumerate(wrappers, start=1):
        beside = others[others.benchmark.isin(own.benchmark) & (others.title != wrapper)]
        datasets = where if len(beside) == len(others) else ", ".join(own.benchmark_title.unique())
        yield from _wrapper_blocks(name + f"_{number}" * (number > 1), datasets, own, beside)


def _wrapper_blocks(
    name: str, where: str, rows: pd.DataFrame, others: pd.DataFrame
) -> Iterator[Block]:
    wrapper = rows.title.iloc[0]
    shown = pd.concat([rows.assign(title="For " + rows.chosen_for), others])
    by_judge = shown.groupby("classifier_title", sort=False)
    means = pd.DataFrame(
        {judge: 100 * score_matrix(own).mean(skipna=False) for judge, own in by_judge}
    )
    means = means.reindex(shown.title.unique()).rename_axis("title")

    models = [model for model in rows.chosen_for.unique() if model in means]
    square = means.loc[[f"For {model}" for model in models], models].set_axis(models)
    losses = (np.diag(square) - square).mask(np.eye(len(models), dtype=bool)).T.stack().dropna()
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
