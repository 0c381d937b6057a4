"""Its section of the report."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.class_sheets import class_sheet, has_pictures
from handful.experiments.reporting.curves import curves
from handful.experiments.reporting.label_noise import label_noise_blocks
from handful.experiments.reporting.means import mean_sd, time_unit
from handful.experiments.reporting.ranking import ranking_blocks
from handful.experiments.reporting.results import (
    Results,
    at_headline,
    benchmarks,
    control_of,
    per_fit,
    score_matrix,
)
from handful.experiments.reporting.sweeps import parameter_blocks
from handful.rendering.tables import formatted, significant

_SCORES = {"accuracy": "Accuracy", "balanced_accuracy": "Balanced accuracy", "macro_f1": "Macro-F1"}


def section(results: Results) -> Iterator[Block]:
    yield Heading("Selection")
    yield from _comparison(results)
    yield from _numeric_targets(results.rows())
    yield from label_noise_blocks(results)
    yield from parameter_blocks(results.measured)


def _comparison(results: Results) -> Iterator[Block]:
    rows = results.rows()
    rows = rows[rows.r2.isna()]
    if rows.accuracy.isna().all():
        return
    is_synthetic = rows.synthetic.astype(bool)
    rows = rows.assign(title=rows.title.mask(is_synthetic, rows.title + " (synthetic)"))
    budgeted = at_headline(rows[rows.budget.notna() | (rows.role == "ceiling")])
    yield Paragraph(
        "Each selector keeps a few training samples of each class, and classifiers that see only "
        "those are scored on the test set. Summaries use each dataset's headline budget. Synthetic "
        "prototypes are shown for comparison, and are not ranked."
    )
    if rows.wrapper.notna().any():
        yield Paragraph(
            "A wrapper trains the classifier while it chooses, so it has picks of its own for each "
            "classifier. The other selectors choose once, without knowing which will be trained."
        )
    yield from _overview(budgeted)
    contenders = budgeted[(budgeted.role != "ceiling") & ~budgeted.synthetic.astype(bool)]
    for (name, title), own in budgeted.groupby(["classifier", "classifier_title"], sort=False):
        yield Heading(f"Under {title}")
        yield from ranking_blocks(contenders[contenders.classifier == name], name, f"under {title}")
        caption = f"Accuracy (%) under {title} at the headline budget: mean ± sd over splits."
        yield Table(f"accuracy_{name}", caption, mean_sd(own, "title", "benchmark_title"))
    yield from _self_sizing(rows)
    yield Heading("Each dataset")
    for index, (name, title, own) in enumerate(benchmarks(rows)):
        yield Heading(title, folded=index > 0)
        yield from _benchmark(results, name, title, own)


def _numeric_targets(rows: pd.DataFrame) -> Iterator[Block]:
    rows = rows[rows.r2.notna()]
    if len(rows):
        yield Heading("Numeric targets")
    for name, title, own in benchmarks(rows):
        means = 100 * at_headline(own).groupby("title", sort=False).r2.mean()
        listing = ", ".join(f"{method} {value:.1f}" for method, value in means.items())
        yield Finding(f"{title}: R² (%) at the headline budget, over the models: {listing}.")
        draw = partial(
            curves, own, "budget", "r2", ("Budget", "R² (%)"), "classifier_title", log=True
        )
        yield Plot(f"budget_{name}", f"{title}: R² against the budget, mean over splits.", draw)
        cells = mean_sd(_by_budget(own), ["Budget", "title"], "classifier_title", "r2")
        yield Table(f"{name}_r2", f"{title}: R² (%), mean ± sd over splits.", cells)


def _by_budget(rows: pd.DataFrame) -> pd.DataFrame:
    ordered = rows.sort_values("budget", kind="stable")
    return ordered.assign(Budget=ordered.budget.map(lambda b: "own" if pd.isna(b) else f"{b:g}"))


def _overview(rows: pd.DataFrame) -> Iterator[Block]:
    suites = [("all", "all datasets", rows)]
    if rows.suite.nunique() > 1:
        named = rows[rows.suite != ""].groupby("suite", sort=False)
        suites += [(f"suite{n}", suite, own) for n, (suite, own) in enumerate(named, start=1)]
    for name, suite, own in suites:
        by_classifier = own.groupby("classifier_title", sort=False)
        means = pd.DataFrame({c: score_matrix(r).mean(skipna=False) for c, r in by_classifier})
        cells = (100 * means.reindex(own.title.unique())).map(formatted).rename_axis("title")
        seconds = per_fit(own).groupby("title").seconds.mean()
        cells[f"{time_unit(own)} per fit"] = seconds.map(significant)
        listing = ", ".join(own.benchmark_title.unique())
        yield Table(f"overview_{name}", f"Mean accuracy (%) over {suite}: {listing}.", cells)

    control, means = (
        control_of(rows),
        rows.groupby(["benchmark_title", "title"]).accuracy.mean().unstack(),
    )
    for _, anchor in rows[rows.role.isin(["chance", "ceiling"])].drop_duplicates("role").iterrows():
        lead = 100 * (means[control] - means[anchor.title]).dropna()
        if len(lead) and anchor.title != control:
            spread = (
                f": from {lead.min():+.1f} on {lead.idxmin()} "
                f"to {lead.max():+.1f} on {lead.idxmax()}"
            )
            yield Finding(
                f"Averaged over the classifiers, {control} is {abs(lead.mean()):.1f} points "
                f"{'above' if lead.mean() > 0 else 'below'} {anchor.title.lower()}"
                f"{spread if len(lead) > 1 else ''}."
            )


def _self_sizing(rows: pd.DataFrame) -> Iterator[Block]:
    rules = rows[rows.budget.isna() & (rows.role != "ceiling")]
    if len(rules):
        yield Heading("Rules that choose their own size")
        rules = rules.assign(share=rules.kept / rules.n_train)
        means = rules.groupby(["title", "classifier_title", "source"], sort=False).accuracy.mean()
        cells = 100 * means.groupby(level=[0, 1], sort=False).mean().unstack(sort=False)
        cells.insert(0, "Kept (%)", 100 * score_matrix(rules, "share").mean())
        cells = cells.map(formatted).assign(Datasets=rules.groupby("title").source.nunique())
        caption = (
            "Share kept and accuracy (%), averaged over datasets. They keep different shares, so "
            "they are not ranked: each dataset's figure sets them beside the budgeted curves."
        )
        yield Table("self_sizing", caption, cells)


def _benchmark(results: Results, name: str, title: str, rows: pd.DataFrame) -> Iterator[Block]:
    budgeted = rows[rows.budget.notna() | (rows.role == "ceiling")]
    labels = ("Budget per class", "Accuracy (%)")
    draw = partial(
        curves, budgeted, "budget", "accuracy", labels, "classifier_title", log=True, columns=2
    )
    yield Plot(f"budget_{name}", f"{title}: accuracy against the budget, mean over splits.", draw)

    if len(budgeted) < len(rows):
        shown = rows[rows.budget.isna() | (rows.role != "")]
        shares = (100 * shown.kept / shown.n_train).groupby(
            [shown.title, shown.budget], dropna=False
        )
        shown = shown.assign(share=shares.transform("mean").mask(shown.role == "ceiling", np.nan))
        labels = ("Share kept (%)", "Accuracy (%)")
        draw = partial(
            curves, shown, "share", "accuracy", labels, "classifier_title", log=True, columns=2
        )
        caption = f"{title}: rules that choose their own size (points), beside budgeted curves."
        yield Plot(f"share_{name}", caption, draw)

    fits = per_fit(at_headline(rows[rows.budget.notna() & (rows.split == 0)]))
    if results.artifacts and len(fits) and has_pictures(results.artifacts(fits.iloc[-1])):
        caption = f"{title}: each selector's first picks in the first classes, best first."
        caption += " A wrapper's are for the last classifier." * bool(fits.wrapper.notna().any())
        yield Plot(f"picks_{name}", caption, partial(class_sheet, fits, results.artifacts))

    yield Heading(f"{title}: all scores", folded=True)
    for score, label in _SCORES.items():
        cells = mean_sd(_by_budget(rows), ["Budget", "title"], "classifier_title", score)
        yield Table(f"{name}_{score}", f"{title}: {label} (%), mean ± sd over splits.", cells)
