"""Its section of the report."""

from collections.abc import Iterator

import pandas as pd

from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Table
from handful.experiments.reporting.label_noise import label_noise_blocks
from handful.experiments.reporting.means import time_unit
from handful.experiments.reporting.pairs import beside_the_best
from handful.experiments.reporting.ranking import n_datasets
from handful.experiments.reporting.results import (
    Results,
    at_headline,
    benchmarks,
    per_fit,
    score_matrix,
    suites,
)
from handful.experiments.reporting.sweeps import parameter_blocks
from handful.experiments.studies.selection.each_dataset import dataset_blocks
from handful.experiments.studies.selection.suite import suite_blocks
from handful.rendering.tables import formatted, significant


def section(results: Results) -> Iterator[Block]:
    yield Heading("Selection")
    rows, unranked = (_marked(results.rows(task)) for task in ("methods", "unranked"))
    classified = rows[rows.accuracy.notna()]
    is_sized = classified.budget.notna() | (classified.role == "ceiling")
    for ending, title, own in suites(classified[is_sized]):
        yield from [Heading(f"On {title}")] * bool(ending)
        transfers = results.rows("transfer")
        yield from suite_blocks(
            ending, title, own, transfers[transfers.benchmark.isin(own.benchmark)]
        )
    if len(classified):
        yield Heading("The protocol")
        yield from map(Paragraph, _protocol(rows))
    yield from _ablation(unranked[unranked.budget.notna() & unranked.accuracy.notna()])
    rules = pd.concat([classified[~is_sized], unranked[unranked.budget.isna()]])
    yield from _self_sizing(rules[rules.accuracy.notna()])
    for name, title, own in benchmarks(rows[rows.r2.notna()]):
        yield Heading(f"{title}, a numeric target")
        contenders = at_headline(own[own.role != "ceiling"])
        for model, scores in contenders.groupby("classifier_title", sort=False):
            yield Finding(f"{title}, R² under {model}: {beside_the_best(scores, 'r2')}")
        yield from dataset_blocks(results, name, title, own, "r2")
    if len(classified):
        yield Heading("Each dataset")
    for name, title, own in benchmarks(classified):
        yield Heading(title, folded=True)
        own_rules = unranked[(unranked.benchmark == name) & unranked.budget.isna()]
        yield from dataset_blocks(results, name, title, pd.concat([own, own_rules]), "accuracy")
    yield from label_noise_blocks(results)
    yield from parameter_blocks(results.measured[results.measured.task != "transfer"])


def _marked(rows: pd.DataFrame) -> pd.DataFrame:
    """Set the makers of synthetic samples apart."""
    if "synthetic" not in rows:
        return rows
    is_synthetic = rows.synthetic.astype(bool)
    title = rows.title.mask(is_synthetic, rows.title + " (synthetic)")
    return rows.assign(title=title, role=rows.role.mask(is_synthetic, "synthetic"))


def _protocol(rows: pd.DataFrame) -> Iterator[str]:
    yield (
        "Each selector keeps a few training samples of each class, and classifiers that see only "
        "those are scored on the test set. Summaries use each dataset's headline budget."
    )
    if (rows.role == "synthetic").any():
        yield "Synthetic prototypes are shown for comparison, and are not ranked."
    if rows.wrapper.notna().any():
        yield (
            "A wrapper trains the classifier while it chooses, so it has picks of its own for each "
            "classifier."
        )
    for kind, column, titles in (
        ("selectors", "tuned", "title"),
        ("classifiers", "classifier_tuned", "classifier_title"),
    ):
        tuned = ", ".join(rows[titles][rows[column] != ""].unique())
        yield (
            f"Tuned inside each training set are these {kind}: {tuned}."
            if tuned
            else (f"The {kind} run at fixed settings.")
        )


def _ablation(rows: pd.DataFrame) -> Iterator[Block]:
    if len(rows):
        yield Heading("Variants, outside the ranking")
        by_classifier = rows.groupby("classifier_title", sort=False)
        means = pd.DataFrame({c: score_matrix(own).mean(skipna=False) for c, own in by_classifier})
        cells = (100 * means.reindex(rows.title.unique())).map(formatted).rename_axis("title")
        seconds = time_unit(rows)
        cells[seconds] = per_fit(rows).groupby("title").seconds.mean().map(significant)
        subject = (
            f"Mean accuracy (%) over {n_datasets(rows)} at the headline budget, in one scaling: "
            f"{', '.join(rows.benchmark_title.unique())}."
        )
        yield Table("ablation", subject, cells, rows, "highest", (seconds,))


def _self_sizing(rules: pd.DataFrame) -> Iterator[Block]:
    if len(rules):
        yield Heading("Rules that choose their own size")
        rules = rules.assign(share=rules.kept / rules.n_train)
        means = rules.groupby(["title", "classifier_title", "source"], sort=False).accuracy.mean()
        cells = 100 * means.groupby(level=[0, 1], sort=False).mean().unstack(sort=False)
        cells.insert(0, "Kept (%)", 100 * score_matrix(rules, "share").mean())
        subject = (
            f"Share kept and mean accuracy (%) on {', '.join(rules.benchmark_title.unique())}. "
            "They keep different shares, so they are not ranked."
        )
        yield Table("self_sizing", subject, cells.map(formatted), rules)
