"""Draws a study's section from its tables, and joins the sections into the report."""

import json
import os
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from handful.core.errors import unknown
from handful.core.files import by_rename, write_text
from handful.reporting.blocks import Block, Plot
from handful.reporting.pages import render_page
from handful.reporting.results import Exhibit, Results
from handful.reporting.style import save_figure
from handful.reporting.writing import all_blocks, write_section
from handful.workflow.jobs.stored import load_dataset, training_samples
from handful.workflow.loading import load
from handful.workflow.storage import load_result

_dataset = lru_cache(maxsize=1)(load_dataset)
_result = cache(load_result)


def section(
    output: Path,
    figures: Path,
    formatted: Path,
    *,
    study: str,
    tables: list[str],
    credits: list[str],
    has_results: bool,
    key: str,
) -> None:
    results = Results.read(tables, _exhibit if has_results else None)
    blocks = blocks_of_study(study, results)
    with by_rename(figures) as figure_draft, by_rename(formatted) as table_draft:
        content = write_section(study, results, blocks, figure_draft, table_draft)
    table = os.path.relpath(tables[0], output.parent.parent)
    write_text(output, json.dumps(content | {"key": key, "credits": credits, "table": table}))


def figure(
    output: Path, *, study: str, tables: list[str], credits: list[str], has_results: bool
) -> None:
    """Draw one figure of a section alone."""
    results = Results.read(tables, _exhibit if has_results else None)
    blocks = blocks_of_study(study, results)
    plots = {block.name: block for block in blocks if isinstance(block, Plot)}
    if output.stem not in plots:
        raise unknown(f"figure of {study} named", output.stem, plots)
    with by_rename(output) as draft:
        save_figure(plots[output.stem].draw, [draft])


def index(output: Path, failed: Path, *, run: str, sections: list[tuple[str, str]]) -> None:
    built = [(json.loads(Path(p).read_bytes()), key) for p, key in sections if Path(p).exists()]
    current = [content for content, key in built if content["key"] == key]
    write_text(output, render_page("index.html", run=run, sections=current))
    write_text(failed, "".join(f"{path}\n" for content in current for path in content["retry"]))


def blocks_of_study(study: str, results: Results) -> Iterator[Block]:
    return all_blocks(results, load(f"handful.reporting.sections.{study}.section")(results))


def _exhibit(row: Any) -> Exhibit:
    """Gather what lies behind a row of a tidy table."""
    fit, place = _result(row.fit_file), int(row.fit_record)
    trial = fit.records[place]["trial"]
    dataset, split = _dataset(fit.about["dataset"]), _result(fit.about["splits"]).arrays(trial)
    return Exhibit(
        arrays=fit.arrays(place),
        samples=training_samples(dataset, split),
        codes=split["y"],
        classes=dataset.classes,
        is_outlier=split.get("is_outlier", np.zeros(len(split["y"]), dtype=bool)),
    )
