"""Its section of the report."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.class_sheets import class_sheet, has_pictures
from handful.experiments.reporting.curves import curves
from handful.experiments.reporting.means import mean_sd, time_unit
from handful.experiments.reporting.results import Results, at_headline, benchmarks, per_fit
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
        yield Table("seconds", caption, cells)
    yield from parameter_blocks(results.measured)


def _benchmark(results: Results, name: str, title: str, rows: pd.DataFrame) -> Iterator[Block]:
    published = published_for(rows)
    for network, own in rows.groupby("classifier_title", sort=False):
        yield from _findings(
            f"{title}, {network}", own, published[published.classifier_title == network]
        )
    caption = f"{title}: accuracy against the budget, mean over splits."
    yield Plot(f"budget_{name}", caption, partial(_curves, rows, published))

    shown = pd.concat([rows, published[published.budget.isin(rows.budget)]], ignore_index=True)
    has_several = rows.classifier.nunique() > 1
    columns = shown.budget.map("{:g} per class".format)
    shown["column"] = shown.classifier_title + ", " + columns if has_several else columns
    caption = (
        f"{title}: accuracy (%) of {' and '.join(rows.classifier_title.unique())}, mean ± sd over "
        f"{rows.split.nunique()} split(s) of {rows.n_train.max():,.0f} training images."
    )
    yield Table(f"accuracy_{name}", caption, mean_sd(shown, "title", "column"))

    fits = per_fit(at_headline(rows[rows.split == 0]))
    if results.artifacts and len(fits) and has_pictures(results.artifacts(fits.iloc[-1])):
        caption = f"{title}: each selector's first picks in the first classes."
        yield Plot(f"picks_{name}", caption, partial(class_sheet, fits, results.artifacts))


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


def _curves(rows: pd.DataFrame, published: pd.DataFrame) -> Figure:
    marked = published.assign(role="published", style=pd.factorize(published.title)[0])
    shown = pd.concat([rows, marked], ignore_index=True) if len(marked) else rows
    labels = ("Images per class", "Accuracy (%)")
    return curves(shown, "budget", "accuracy", labels, "classifier_title", log=True, columns=2)
