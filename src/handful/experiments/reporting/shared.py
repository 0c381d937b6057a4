"""The blocks that several studies have in common."""

from collections.abc import Iterator

import pandas as pd

from handful.experiments.reporting.blocks import Block, Heading, Table
from handful.experiments.reporting.means import score_table, time_unit
from handful.experiments.reporting.results import per_fit
from handful.rendering.tables import significant


def classifier_blocks(rows: pd.DataFrame, subject: str) -> Iterator[Block]:
    """Tabulate the study's classifiers, trained on `subject`, beside each method's own accuracy."""
    if (rows.classifier != "own").any():
        yield Heading(f"Classifiers on {subject}")
        caption = f"Accuracy (%) of classifiers trained on {subject}."
        yield score_table("judged", caption, rows, ["benchmark_title", "title"], "classifier_title")


def timing_table(rows: pd.DataFrame) -> Table:
    means = per_fit(rows).pivot_table("seconds", "benchmark_title", "title", sort=False)
    return Table(
        "seconds", f"{time_unit(rows)} per fit, without tuning.", means.map(significant), rows
    )
