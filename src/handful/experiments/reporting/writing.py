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
from handful.rendering.latex import LatexTable, figure_float
from handful.rendering.style import save_figure
from handful.rendering.tables import as_markdown, flat, markdown_text


def all_blocks(results: Results, own: Iterator[Block]) -> Iterator[Block]:
    """Add the account of the data to a study's own blocks. With no result, give only its title."""
    absent = f"The configuration lists what these tables lack: {', '.join(results.absent)}."
    opening = [*islice(own, 1), *[Paragraph(absent)] * bool(results.absent)]
    return iter(opening) if results.measured.empty else chain(opening, own, _data_blocks(results))


def write_section(
    study: str, results: Results, blocks: Iterable[Block], report: Path, width: str = "auto"
) -> dict[str, Any]:
    """Fill the study's folders of figures and tables, and return the section as plain data."""
    figures, tables = report / "figures" / study, report / "tables" / study
    figures.mkdir(parents=True)
    tables.mkdir(parents=True)
    written = []
    for block in blocks:
        if isinstance(block, Plot):
            content = _write_plot(block, figures, width)
        elif isinstance(block, Table):
            content = _write_table(block, tables, width)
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


def table_markdown(table: Table) -> str:
    """Return a table with its caption underneath."""
    cells = as_markdown(flat(table.cells), table.cells.index.nlevels, table.bold)
    return f"{cells}\n{markdown_text(table.caption)}\n"


def _write_plot(plot: Plot, folder: Path, width: str) -> dict[str, Any]:
    files = [folder / f"{plot.name}.{kind}" for kind in ("png", "pdf")]
    inches = save_figure(plot.draw, files, width=width)
    file, label = f"figures/{folder.name}/{plot.name}.pdf", f"{folder.name}:{plot.name}"
    latex = figure_float(file, inches, plot.caption, label)
    return {"name": plot.name, "caption": plot.caption, "latex": latex}


def _write_table(table: Table, folder: Path, width: str) -> dict[str, Any]:
    rows, labels, bold = flat(table.cells), table.cells.index.nlevels, table.bold
    latex = LatexTable(rows, labels, bold, width).floats(
        table.caption, f"{folder.name}:{table.name}"
    )
    (folder / f"{table.name}.md").write_text(table_markdown(table), encoding="utf-8")
    (folder / f"{table.name}.tex").write_text(latex, encoding="utf-8")
    return {
        "name": table.name,
        "caption": table.caption,
        "rows": rows,
        "labels": labels,
        "bold": bold,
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
    yield Table("data", "The largest count over the splits, which all methods share.", cells, fits)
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
