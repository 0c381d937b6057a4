"""Writes a section's figures and tables, and describes it for the pages."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pandas as pd

from handful.experiments.reporting.blocks import Block, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.results import Results, per_fit
from handful.experiments.reporting.schema import WORTH_RETRYING
from handful.rendering.style import save_figure
from handful.rendering.tables import as_latex, as_markdown, flat


def all_blocks(results: Results, own: Iterator[Block]) -> Iterator[Block]:
    """Add the account of the data to a study's own blocks. With no result, give only its title."""
    return islice(own, 1) if results.measured.empty else chain(own, _data_blocks(results))


def write_section(
    study: str, results: Results, blocks: Iterable[Block], figures: Path, tables: Path
) -> dict[str, Any]:
    """Fill the two folders, and return the section as plain data."""
    figures.mkdir(parents=True)
    tables.mkdir(parents=True)
    written = []
    for block in blocks:
        if isinstance(block, Plot):
            save_figure(block.draw, [figures / f"{block.name}.{kind}" for kind in ("png", "pdf")])
            content: dict[str, Any] = {"name": block.name, "caption": block.caption}
        elif isinstance(block, Table):
            rows, labels = flat(block.cells), block.cells.index.nlevels
            (tables / f"{block.name}.md").write_text(as_markdown(rows, labels), encoding="utf-8")
            (tables / f"{block.name}.tex").write_text(as_latex(rows, labels), encoding="utf-8")
            content = {"name": block.name, "caption": block.caption, "rows": rows, "labels": labels}
        else:
            content = asdict(block)
        written.append(content | {"kind": type(block).__name__.lower()})

    lost = results.table[results.table.status != "ok"]
    causes = lost.groupby(["benchmark", "method", "classifier", "status", "reason"], sort=False)
    again = lost[lost.status.isin(WORTH_RETRYING)]
    return {
        "study": study,
        "title": written[0]["text"],
        "blocks": written[1:],
        "failures": [
            f"{study}, {', '.join(filter(None, where))}: {status} ({count}×). {reason}"
            for (*where, status, reason), count in causes.size().items()
        ],
        "retry": again.fit_file.unique().tolist(),
    }


def _data_blocks(results: Results) -> Iterator[Block]:
    fits = per_fit(results.measured)
    yield Heading("Data", folded=True)
    groups = fits.groupby("benchmark_title", sort=False)
    cells = (
        groups.agg(
            **{
                "Splits": ("split", "nunique"),
                "Training": ("n_train", "max"),
                "Test": ("n_test", "max"),
                "Test rows that repeat a training row": ("test_repeats", "max"),
                "Copies of training samples left out": ("leaks", "max"),
                "Items skipped in reading": ("skipped", "max"),
            }
        )
        .fillna(0)
        .astype(int)
    )
    cells["Shaped our defaults (†)"] = groups.shaped_defaults.any().map({True: "yes", False: "no"})
    yield Table("data", "The largest count over the splits. All methods share the splits.", cells)
    yield from _stopped_early(results.measured)


def _stopped_early(rows: pd.DataFrame) -> Iterator[Paragraph]:
    if "classifier_converged" in rows:
        early = {
            "Fits in which the method's solver": per_fit(rows[rows.converged.eq(False)]).title,
            "Scores for which the classifier's solver": rows.classifier_title[
                rows.classifier_converged.eq(False)
            ],
        }
    else:  # Older tables do not tell the two apart.
        titles = per_fit(rows[rows.converged.eq(False)]).title
        early = {"Fits in which the method's or a classifier's solver": titles}
    for subject, titles in early.items():
        if len(titles):
            counts = titles.value_counts(sort=False).items()
            listing = ", ".join(f"{title} ({count})" for title, count in counts)
            yield Paragraph(f"{subject} stopped early, and which are included: {listing}.")
