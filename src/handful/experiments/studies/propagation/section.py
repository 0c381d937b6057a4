"""Its section of the report."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.curves import BANDS, curves
from handful.experiments.reporting.label_noise import label_noise_blocks
from handful.experiments.reporting.means import score_table
from handful.experiments.reporting.ranking import suite_rankings
from handful.experiments.reporting.results import Results, at_headline, score_matrix
from handful.experiments.reporting.shared import classifier_blocks
from handful.experiments.reporting.sweeps import parameter_blocks
from handful.rendering.axes import add_legend, panels
from handful.rendering.palette import COLOURS
from handful.rendering.style import Style

_LABELS = "Labels per class"
_ONLINE_LINES: dict[str, tuple[str, Style]] = {
    "accuracy": ("Updated", {"color": COLOURS[0], "marker": "o"}),
    "retrained_accuracy": ("Retrained", {"color": COLOURS[1], "marker": "x", "linestyle": "--"}),
    "stream_accuracy": ("On the arrivals so far", {"color": "0.45", "linestyle": ":"}),
}


def section(results: Results) -> Iterator[Block]:
    yield Heading("Propagation")
    yield Paragraph("The pool is the unlabelled training samples; unseen samples are the test set.")
    if len(rows := results.rows()):
        if (rows.tuned != "").any():
            yield Paragraph(
                "Tuning scores each setting on held-out rows of the pool, so it sees labels beyond "
                "the budget, alike for all methods. The ranks are therefore by the test set."
            )
        yield from suite_rankings(
            at_headline(rows), "unseen", "for new samples at the headline budget"
        )
        yield Heading("Each dataset")
        for score, name, where in (
            ("pool_accuracy", "pool", "the pool"),
            ("accuracy", "unseen", "unseen samples"),
        ):
            yield from _by_budget(
                rows, score, name, f"Accuracy (%) on {where}, by labels per class."
            )
    yield from classifier_blocks(results.rows("judged"), "the propagated labels")
    if len(chosen := results.rows("selectors")):
        yield Heading("Choosing which samples to label")
        yield Paragraph("A selector sees no labels, so it may miss a class; random draws may too.")
        yield _standing(chosen)
        caption = "Accuracy (%) on the pool, by the mean number of labels per class."
        yield from _by_budget(chosen, "pool_accuracy", "chosen", caption)
    if len(steps := results.plain_details):
        yield from _online(steps)
    yield from label_noise_blocks(results)
    yield from parameter_blocks(results.measured)


def _standing(rows: pd.DataFrame) -> Finding:
    means = 100 * score_matrix(at_headline(rows), "pool_accuracy").mean(skipna=False).dropna()
    listing = ", ".join(f"{title} {mean:.1f}%" for title, mean in means.sort_values()[::-1].items())
    return Finding(
        "With the labels chosen by a selector, accuracy on the pool, averaged over the datasets at "
        f"their headline budgets: {listing}."
    )


def _by_budget(rows: pd.DataFrame, score: str, name: str, caption: str) -> Iterator[Block]:
    labels, rows = (_LABELS, "Accuracy (%)"), rows.assign(Labels=rows.budget)
    if len(swept := rows[rows.groupby("benchmark").budget.transform("nunique") > 1]):
        draw = partial(curves, swept, "budget", score, labels, "benchmark_title", share_y=False)
        yield Plot(name, f"{caption} {BANDS}", draw)
    yield score_table(name, caption, rows, ["benchmark_title", "Labels"], "title", score)


def _online(steps: pd.DataFrame) -> Iterator[Block]:
    yield Heading("Learning online")
    keys = ["benchmark_title", "title", "detail"]
    times = steps.groupby(keys, sort=False)[["update_seconds", "retraining_seconds"]].mean()
    last = steps[steps.arrivals == steps.groupby(keys).arrivals.transform("max")]
    ends = 100 * last.groupby(keys, sort=False)[list(_ONLINE_LINES)].mean()
    gain, gap = (
        times.retraining_seconds / times.update_seconds,
        ends.accuracy - ends.retrained_accuracy,
    )
    speeds = " and ".join(
        f"{v:,.0f}× for {k} arrivals" for k, v in gain.groupby(level=2).median().items()
    )
    yield Finding(
        f"An update is quicker than retraining by {speeds} (medians); their final accuracies "
        f"differ by at most {gap.abs().max():.1f} points."
    )
    cells = ends.map("{:.1f}".format).set_axis([name for name, _ in _ONLINE_LINES.values()], axis=1)
    cells[["Update (ms)", "Retraining (ms)"]] = (1000 * times).map("{:.2f}".format)
    caption = (
        "Accuracy (%) after the last arrival, and mean times. Retraining renews the bandwidth."
    )
    yield Table("online", caption, cells.rename_axis([*keys[:2], "Arrivals"]), steps)
    first = steps[steps.title == steps.title.iloc[0]]
    caption = f"{first.title.iloc[0]}: accuracy on held-out samples as others arrive one by one."
    yield Plot("online", caption, partial(_online_curves, first))


def _online_curves(steps: pd.DataFrame) -> Figure:
    groups = list(steps.groupby(["benchmark_title", "detail"], sort=False))
    figure, axes = panels(len(groups), height=1.5)
    for axis, ((title, stream), own) in zip(axes, groups, strict=True):
        means = 100 * own.groupby("arrivals")[list(_ONLINE_LINES)].mean()
        for column, (_, style) in _ONLINE_LINES.items():
            axis.plot(means.index, means[column], **style)
        axis.set(title=title, xlabel=f"{stream.capitalize()} arrivals")
    figure.supylabel("Accuracy (%)", size=8)
    add_legend(figure, _ONLINE_LINES.values())
    return figure
