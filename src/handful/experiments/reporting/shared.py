"""The blocks that several studies have in common."""

from collections.abc import Iterator

import pandas as pd

from handful.experiments.reporting.blocks import Block, Heading, Table
from handful.experiments.reporting.means import mean_sd
from handful.experiments.reporting.results import per_fit


def classifier_blocks(rows: pd.DataFrame, subject: str) -> Iterator[Block]:
    """Tabulate the study's classifiers, trained on `subject`, beside each method's own accuracy."""
    if (rows.classifier != "own").any():
        yield Heading(f"Classifiers on {subject}")
        cells = mean_sd(rows, ["benchmark_title", "title"], "classifier_title")
        yield Table("judged", f"Accuracy (%) of classifiers trained on {subject}.", cells)


def timing_table(rows: pd.DataFrame) -> Table:
    cells = mean_sd(per_fit(rows), "benchmark_title", "title", "seconds", scale=1, digits=2)
    return Table("seconds", "Seconds per fit, on the threads that its job was given.", cells)
