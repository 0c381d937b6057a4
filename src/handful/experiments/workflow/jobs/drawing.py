"""Draws a study's section from its tables."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from handful.catalogue.loading import load
from handful.core.errors import unknown
from handful.core.files import write_text
from handful.experiments.reporting.blocks import Block, Plot
from handful.experiments.reporting.results import FitArtifacts, Results
from handful.experiments.reporting.writing import all_blocks, write_section
from handful.experiments.studies.registry import section_path
from handful.experiments.workflow.jobs.stored import load_dataset, training_samples
from handful.experiments.workflow.publishing import publish
from handful.experiments.workflow.report_worklists import Section
from handful.experiments.workflow.storage import load_result
from handful.rendering.style import save_figure

_dataset = lru_cache(maxsize=1)(load_dataset)


def draw_section(work: Section, output: Path, previews: Path | None = None) -> None:
    """Write its figures and tables into the report, and describe it in `output`.

    `previews` gets a copy of the pictures, for Snakemake's own report.
    """
    study, report, results = work["study"], output.parents[1], _results(work)
    with _draft(report) as draft:
        blocks = blocks_of_study(study, results)
        content = write_section(study, results, blocks, draft, work["look"]["width"])
        if previews:
            figures = draft / "figures" / study
            shutil.copytree(figures, previews, ignore=shutil.ignore_patterns("*.pdf"))
        publish(draft, report, study)
    table = os.path.relpath(work["tables"][0], report)
    about = {"key": work["key"], "credits": work["credits"], "table": table}
    write_text(output, json.dumps(content | about))


def draw_figure(work: Section, output: Path) -> None:
    """Draw one figure of a section alone."""
    study, report = work["study"], output.parents[2]
    blocks = blocks_of_study(study, _results(work))
    plots = {block.name: block for block in blocks if isinstance(block, Plot)}
    if output.stem not in plots:
        raise unknown(f"figure of {study} named", output.stem, plots)
    with _draft(report) as draft:
        (file := draft / output.relative_to(report)).parent.mkdir(parents=True)
        save_figure(plots[output.stem].draw, [file], width=work["look"]["width"])
        publish(draft, report, study, is_all=False)


def blocks_of_study(study: str, results: Results) -> Iterator[Block]:
    return all_blocks(results, load(section_path(study))(results))


@contextmanager
def _draft(report: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=report) as scratch:
        yield Path(scratch)


def _results(work: Section) -> Results:
    artifacts = _artifacts if work["has_results"] else None
    return Results.read(work["tables"], work["wrapped"], artifacts, work["look"])


def _artifacts(row: Any) -> FitArtifacts:
    """Gather what lies behind a row of a tidy table."""
    fit = load_result(row.fit_file)
    dataset, split = _dataset(fit.about["dataset"]), load_result(fit.about["splits"]).arrays(0)
    return FitArtifacts(
        arrays=fit.arrays(0),
        samples=training_samples(dataset, split),
        y=split["y"],
        classes=dataset.classes,
        is_outlier=split.get("is_outlier", np.zeros(len(split["y"]), dtype=bool)),
        is_images=dataset.is_images,
    )
