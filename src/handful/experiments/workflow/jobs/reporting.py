"""Draws a study's section from its tables, and joins the sections into the report."""

import json
import os
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from handful.catalogue.loading import load
from handful.core.errors import unknown
from handful.core.files import atomic_write, write_text
from handful.experiments.reporting.blocks import Block, Plot
from handful.experiments.reporting.results import FitArtifacts, Results
from handful.experiments.reporting.writing import all_blocks, write_section
from handful.experiments.studies.registry import section_path
from handful.experiments.workflow.jobs.stored import load_dataset, training_samples
from handful.experiments.workflow.storage import load_result
from handful.rendering.pages import render_page
from handful.rendering.style import save_figure

_dataset = lru_cache(maxsize=1)(load_dataset)
_result = cache(load_result)


def section(
    output: Path,
    figures: Path,
    formatted: Path,
    *,
    study: str,
    tables: list[str],
    wrapped: dict[str, str],
    credits: list[str],
    has_results: bool,
    key: str,
) -> None:
    results = Results.read(tables, wrapped, _artifacts if has_results else None)
    blocks = blocks_of_study(study, results)
    with atomic_write(figures) as figure_draft, atomic_write(formatted) as table_draft:
        content = write_section(study, results, blocks, figure_draft, table_draft)
    table = os.path.relpath(tables[0], output.parent.parent)
    write_text(output, json.dumps(content | {"key": key, "credits": credits, "table": table}))


def figure(
    output: Path,
    *,
    study: str,
    tables: list[str],
    wrapped: dict[str, str],
    credits: list[str],
    has_results: bool,
) -> None:
    """Draw one figure of a section alone."""
    results = Results.read(tables, wrapped, _artifacts if has_results else None)
    blocks = blocks_of_study(study, results)
    plots = {block.name: block for block in blocks if isinstance(block, Plot)}
    if output.stem not in plots:
        raise unknown(f"figure of {study} named", output.stem, plots)
    with atomic_write(output) as draft:
        save_figure(plots[output.stem].draw, [draft])


def index(output: Path, failed: Path, *, run: str, sections: list[tuple[str, str]]) -> None:
    built = [(json.loads(Path(p).read_bytes()), key) for p, key in sections if Path(p).exists()]
    current = [content for content, key in built if content["key"] == key]
    write_text(
        output,
        render_page("handful.experiments.reporting", "index.html", run=run, sections=current),
    )
    write_text(failed, "".join(f"{path}\n" for content in current for path in content["retry"]))


def blocks_of_study(study: str, results: Results) -> Iterator[Block]:
    return all_blocks(results, load(section_path(study))(results))


def _artifacts(row: Any) -> FitArtifacts:
    """Gather what lies behind a row of a tidy table."""
    fit, index = _result(row.fit_file), int(row.fit_record)
    trial = fit.records[index]["trial"]
    dataset, split = _dataset(fit.about["dataset"]), _result(fit.about["splits"]).arrays(trial)
    return FitArtifacts(
        arrays=fit.arrays(index),
        samples=training_samples(dataset, split),
        y=split["y"],
        classes=dataset.classes,
        is_outlier=split.get("is_outlier", np.zeros(len(split["y"]), dtype=bool)),
        is_images=dataset.is_images,
    )
