"""Its section of the report."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from handful.evaluation.significance import Comparison
from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.label_noise import label_noise_blocks
from handful.experiments.reporting.means import mean_sd, score_table
from handful.experiments.reporting.ranking import n_datasets, suite_rankings
from handful.experiments.reporting.results import (
    FitArtifacts,
    Results,
    at_headline,
    benchmarks,
    control_of,
    score_matrix,
    self_scored,
)
from handful.experiments.reporting.shared import classifier_blocks, timing_table
from handful.experiments.reporting.sweeps import parameter_blocks
from handful.rendering.axes import add_legend, label_edges, numbered_axis, panels
from handful.rendering.palette import COLOURS
from handful.rendering.style import Style, numbered_style
from handful.rendering.tables import formatted

_MAPS = 4


def section(results: Results) -> Iterator[Block]:
    yield Heading("Metrics")
    rows = self_scored(results.rows("judged", "methods"))
    if len(rows):
        yield Paragraph("Each method decides by the nearest training samples under its metric.")
        yield from suite_rankings(rows, "own", "by their own vote")
        yield Heading("Each dataset")
        yield score_table("accuracy", "Accuracy (%)", rows, "benchmark_title", "title")
        yield timing_table(rows)
        yield from _granularities(rows, results.plain_details)
    if len(variants := results.rows("unranked")):
        yield Heading("Variants, outside the ranking")
        cells = (
            (100 * score_matrix(variants).mean(skipna=False)).map(formatted).to_frame("Accuracy")
        )
        subject = f"Mean accuracy (%) over {n_datasets(variants)}."
        yield Table("ablation", subject, cells, variants, "highest")
    evaluated = results.rows("judged")
    fits = self_scored(evaluated[evaluated.split == 0])
    if results.artifacts and len(fits):
        yield Heading("The learned space")
        fits = fits[fits.title == control_of(fits)].head(_MAPS)
        caption = f"Training samples on two principal axes, before and after {fits.title.iloc[0]}."
        yield Plot("embedding", caption, partial(_maps, fits, results.artifacts))
    yield from classifier_blocks(evaluated, "the learned space")
    yield from _selection(at_headline(results.rows("selectors")), results.wrapped)
    yield from label_noise_blocks(results)
    yield from parameter_blocks(results.measured)


def _granularities(rows: pd.DataFrame, details: pd.DataFrame) -> Iterator[Block]:
    rows = rows[rows.title == control_of(rows)]
    steps = details.merge(rows[["benchmark", "task", "method"]].drop_duplicates())
    if steps.empty:
        return
    yield Heading("Granularities")
    votes = rows.groupby("benchmark").accuracy.mean()
    caption = "Accuracy under each granularity's own metric, against their weighted vote."
    yield Plot("granularities", caption, partial(_against_vote, steps, votes))
    cells = mean_sd(steps, "benchmark_title", "granularity", "weight", scale=1, digits=2)
    yield Table("weights", "Each granularity's weight in the vote.", cells, steps)
    margins = steps.groupby("benchmark_title", sort=False)[["margin_before", "margin_after"]].mean()
    cells = margins.map(formatted, digits=2).set_axis(["Euclidean", "Learned"], axis=1)
    subject = "The granule margin on the training data, over all granularities."
    yield Table("margins", subject, cells, steps)


def _against_vote(steps: pd.DataFrame, votes: pd.Series) -> Figure:
    groups = list(benchmarks(steps))
    figure, axes = panels(len(groups), 6, height=1.2)
    single: Style = {"color": COLOURS[1], "marker": "o"}
    vote: Style = {"color": COLOURS[0], "linestyle": "--"}
    for axis, (name, title, own) in zip(axes, groups, strict=True):
        means = 100 * own.groupby("granularity").accuracy.mean()
        axis.plot(means.index, means, **single)
        axis.axhline(100 * votes[name], **vote)
        axis.set_title(title)
        numbered_axis(axis, means.index, log=True)
    label_edges(axes, "Neighbours", "Accuracy (%)")
    add_legend(figure, [("One metric", single), ("The vote", vote)])
    return figure


def _maps(fits: pd.DataFrame, load_artifacts: Callable[[pd.Series], FitArtifacts]) -> Figure:
    figure, axes = panels(2 * len(fits), height=1.9 if len(fits) > 1 else 2.8)
    for index, (_, fit) in enumerate(fits.iterrows()):
        artifacts = load_artifacts(fit)
        y = artifacts.y[artifacts.arrays["map_rows"]]
        for axis, stage in zip(axes[2 * index :], ("before", "after"), strict=False):
            for class_id in np.unique(y):
                points = artifacts.arrays[f"map_{stage}"][y == class_id]
                axis.plot(*points.T, ls="", ms=2, mew=0, **numbered_style(class_id))
            axis.set(title=f"{fit.benchmark_title}, {stage}", xticks=[], yticks=[])
    return figure


def _selection(rows: pd.DataFrame, wrapped: Mapping[str, str]) -> Iterator[Block]:
    """A selector in a learned space is compared with the same selector on the plain features."""
    if rows.empty:
        return
    yield Heading("Selecting in the learned metric")
    yield Paragraph("Only the choice uses the metric: the classifiers see the picks' own features.")
    by_classifier = {
        title: score_matrix(own) for title, own in rows.groupby("classifier_title", sort=False)
    }
    cells = pd.DataFrame({title: 100 * scores.mean() for title, scores in by_classifier.items()})
    subject = f"Mean accuracy (%) over {n_datasets(rows)}, at equal budgets."
    yield Table("in_space", subject, cells.map(formatted).rename_axis("title"), rows, "highest")
    scores, titles = score_matrix(rows), dict(zip(rows.method, rows.title, strict=True))
    for method, title in titles.items():
        plain = titles.get(wrapped.get(method))
        if plain and len(pair := scores[[title, plain]].dropna()):
            test = Comparison(pair).against(title).iloc[0]
            yield Finding(
                f"Averaged over the classifiers, {title} differs from {plain} by "
                f"{100 * test.lead:+.1f} points: "
                f"better on {test.wins:g} and worse on {test.losses:g} of {len(pair)} "
                f"(Wilcoxon's signed-rank test, p = {test.p:.2f})."
            )
