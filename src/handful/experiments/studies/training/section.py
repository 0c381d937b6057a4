"""Its section of the report."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.class_sheets import class_sheet, has_pictures, whole_sheet
from handful.experiments.reporting.curves import BANDS, curves, strips
from handful.experiments.reporting.means import score_table, time_unit
from handful.experiments.reporting.results import (
    Results,
    at_headline,
    benchmarks,
    control_of,
    per_fit,
)
from handful.experiments.reporting.sweeps import parameter_blocks
from handful.experiments.studies.training.published import published_for
from handful.rendering.tables import significant


def section(results: Results) -> Iterator[Block]:
    yield Heading("Training networks")
    yield Paragraph(
        "Each selector keeps a few images of each class, and a network is trained from scratch on "
        "those alone. Each split has its own seed, for the selection and for the training. Rows "
        "that are marked as published were not measured here."
    )
    rows = results.rows()
    rows = rows[rows.accuracy.notna() & rows.budget.notna()]
    for name, title, own in benchmarks(rows):
        yield Heading(title)
        yield from _benchmark(results, name, title, own)
    if len(rows):
        yield Heading("The time to select")
        fits = per_fit(rows).groupby(["title", "benchmark_title", "budget"], sort=False)
        cells = fits.seconds.mean().map(significant).unstack([1, 2], fill_value="–", sort=False)
        cells.columns = [f"{benchmark}: {budget:g}" for benchmark, budget in cells.columns]
        caption = f"{time_unit(rows)} to choose so many per class, with any network that it runs."
        yield Table("seconds", caption, cells, rows)
    yield from parameter_blocks(results.measured)


def _benchmark(results: Results, name: str, title: str, rows: pd.DataFrame) -> Iterator[Block]:
    published = published_for(rows)
    for network, own in rows.groupby("classifier_title", sort=False):
        yield from _findings(
            f"{title}, {network}", own, published[published.classifier_title == network]
        )
    shown = pd.concat([rows, published], ignore_index=True) if len(published) else rows
    swept = shown[shown.groupby("classifier_title").budget.transform("nunique") > 1]
    if len(swept):
        labels = ("Images per class", "Accuracy (%)")
        draw = partial(curves, swept, "budget", "accuracy", labels, "classifier_title", log=True)
        yield Plot(f"budget_{name}", f"{title}: accuracy against the budget. {BANDS}", draw)
    shown = shown[shown.budget.isin(rows.budget)]
    if rows.budget.nunique() == 1:
        caption = f"{title}, {rows.budget.iloc[0]:g} per class: a mark for each training."
        yield Plot(f"trainings_{name}", caption, partial(strips, shown))

    has_several = rows.classifier.nunique() > 1
    columns = shown.budget.map("{:g} per class".format)
    shown = shown.assign(column=shown.classifier_title + ", " + columns if has_several else columns)
    caption = (
        f"{title}: accuracy (%) of {' and '.join(rows.classifier_title.unique())}, with the picks "
        f"of {rows.n_train.max():,.0f} training images"
    )
    yield score_table(f"accuracy_{name}", caption, shown, "title", "column")

    fits = per_fit(at_headline(rows[rows.split == 0]))
    if results.artifacts and len(fits) and has_pictures(results.artifacts(fits.iloc[-1])):
        caption = f"{title}: each selector's first picks in the first classes."
        yield Plot(f"picks_{name}", caption, partial(class_sheet, fits, results.artifacts))
        first = fits[fits.title == control_of(fits)].iloc[0]
        caption = f"{title}: the picks of {first.title}, with a row for each class."
        yield Plot(f"chosen_{name}", caption, partial(whole_sheet, first, results.artifacts))


def _findings(subject: str, rows: pd.DataFrame, published: pd.DataFrame) -> Iterator[Block]:
    """Set the control beside the best of the others; without one, list them all."""
    controls = rows[rows.role == "control"].title
    for budget, own in rows.groupby("budget"):
        means = (100 * own.groupby("title").accuracy.mean()).sort_values(ascending=False)
        ours = next(iter(controls[controls.isin(means.index)]), None)
        if ours and len(others := means.drop(ours)):
            lead = means[ours] - others.iloc[0]
            text = (
                f"{ours} gives {means[ours]:.1f}%, {abs(lead):.1f} points "
                f"{'above' if lead > 0 else 'below'} the best other, {others.index[0]}."
            )
        else:
            text = "; ".join(f"{title} {value:.1f}%" for title, value in means.items()) + "."
        for row in published[published.budget == budget].itertuples():
            text += f" {row.title}, {100 * row.accuracy:.1f}%."
        yield Finding(f"{subject}, {budget:g} per class: {text}")
