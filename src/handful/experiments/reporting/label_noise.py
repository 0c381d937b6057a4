"""Accuracy under wrong labels, for any study that has such a benchmark."""

from collections.abc import Iterator
from functools import partial

from handful.experiments.reporting.blocks import Block, Finding, Heading, Plot
from handful.experiments.reporting.curves import BANDS, curves
from handful.experiments.reporting.means import score_table
from handful.experiments.reporting.results import Results, at_headline, benchmarks, control_of


def label_noise_blocks(results: Results) -> Iterator[Block]:
    """Show each method's own accuracy, or else the first classifier's, against the noise."""
    rows = results.contaminated("methods", "judged")
    rows = rows[rows.contamination.isin(["none", "labels"]) & rows.accuracy.notna()]
    if rows.empty:
        return
    yield Heading("Wrong labels")
    rows = at_headline(
        rows[rows.classifier == rows.groupby("method").classifier.transform("first")]
    )
    rows = rows.assign(percent=100 * rows.level)
    for name, title, own in benchmarks(rows):
        means = 100 * own.groupby(["title", "percent"]).accuracy.mean().unstack()
        control, low, high = control_of(own), means.columns[0], means.columns[-1]
        yield Finding(
            f"{title}: from {low:g}% to {high:g}% wrong labels, {control} goes from "
            f"{means.loc[control, low]:.1f}% to {means.loc[control, high]:.1f}%. The best at "
            f"{high:g}% is {means[high].idxmax()} ({means[high].max():.1f}%)."
        )
        caption = f"{title}: accuracy (%) against the percentage of wrong training labels."
        labels = ("Wrong labels (%)", "Accuracy (%)")
        draw = partial(curves, own, "percent", "accuracy", labels)
        yield Plot(f"wrong_labels_{name}", f"{caption} {BANDS}", draw)
        yield score_table(f"wrong_labels_{name}", caption, own, "title", "percent")
