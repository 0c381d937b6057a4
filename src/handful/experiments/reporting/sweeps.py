"""Sensitivity plots of swept parameters, and tables of what tuning chose."""

import json
from collections.abc import Iterator
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from handful.catalogue.variants import sweep_label
from handful.experiments.reporting.blocks import Block, Heading, Plot, Table
from handful.experiments.reporting.looks import entries_of
from handful.experiments.reporting.results import at_headline
from handful.rendering.axes import add_legend, panels
from handful.rendering.style import numbered_style

_MEASURES = {
    "error": ("Test error (%)", 100),
    "accuracy": ("Accuracy (%)", 100),
    "auc": ("Detection AUC", 1),
    "mean_distance": ("Mean distance to a pick", 1),
}


def parameter_blocks(measured: pd.DataFrame) -> Iterator[Block]:
    """Show every parameter that a study swept or tuned."""
    swept, tuned = measured[measured.sweep != ""], _choices(measured)
    if len(swept) or len(tuned):
        yield Heading("Parameters")
    swept = swept[swept.headline_budget.isna() | swept.index.isin(at_headline(swept).index)]
    for entry, rows in swept.groupby(entries_of(swept.method), sort=False):
        measure = next(name for name in _MEASURES if name in rows and rows[name].notna().any())
        points = rows.sweep.map(json.loads)
        for parameter in points.iloc[0]:
            shown = rows.assign(value=[json.dumps(point[parameter]).strip('"') for point in points])
            title = rows.title.iloc[0].removesuffix(f" ({sweep_label(points.iloc[0])})")
            caption = (
                f"{title}: the effect of {parameter}, at the headline budget. Bars are one sd."
            )
            yield Plot(
                f"sweep_{entry}_{parameter}", caption, partial(_plot, shown, parameter, measure)
            )
    if len(tuned):
        subject = "How often tuning inside the training sets chose each value (%)."
        yield Table("tuned", subject, tuned, measured)


def _choices(measured: pd.DataFrame) -> pd.DataFrame:
    picked = pd.DataFrame(
        [
            (title, parameter, sweep_label({"": value})[1:])
            for titles, column in (("title", "tuned"), ("classifier_title", "classifier_tuned"))
            for title, choice in zip(measured[titles], measured[column], strict=True)
            for parameter, value in json.loads(choice or "{}").items()
        ],
        columns=["title", "Parameter", "value"],
    )

    def tally(values: pd.Series) -> str:
        shares = values.replace("null", "default").value_counts(normalize=True)
        return ", ".join(f"{value} ({100 * share:.0f})" for value, share in shares.items())

    return picked.groupby(["title", "Parameter"], sort=False).value.agg(tally).to_frame("Values")


def _plot(rows: pd.DataFrame, parameter: str, measure: str) -> Figure:
    label, scale = _MEASURES[measure]
    groups = rows.groupby("classifier_title", sort=False)
    figure, axes = panels(len(groups), sharey=True)
    values = pd.Index(rows.value.unique())
    styles = {title: numbered_style(n) for n, title in enumerate(rows.benchmark_title.unique())}
    for axis, (classifier, shown) in zip(axes, groups, strict=True):
        for title, own in shown.groupby("benchmark_title", sort=False):
            scores = (scale * own[measure]).groupby(own.value, sort=False)
            indices = values.get_indexer(scores.mean().index)
            axis.errorbar(indices, scores.mean(), scores.std(), elinewidth=0.6, **styles[title])
        axis.set_xticks(range(len(values)), values.str.replace("null", "none"))
        axis.set(title=classifier if len(axes) > 1 else "", xlabel=parameter)
    axes[0].set_ylabel(label)
    add_legend(figure, styles.items())
    return figure
