"""Packs what a journal's archive needs. It holds no sample of the data, nor a picture of one."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from handful.core.files import atomic_write, write_text
from handful.datasets.readers.folders import content_digest, members_of
from handful.experiments.reporting.results import read_table
from handful.experiments.workflow.jobs.drawing import draw_section
from handful.experiments.workflow.jobs.indexing import write_index
from handful.experiments.workflow.report_worklists import Report, Section
from handful.experiments.workflow.storage import load_result
from handful.rendering.pages import render_page


def pack(work: Report, output: Path) -> None:
    """The figures are drawn from the packed tables alone, as a reader would redraw them."""
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch, work["run"])
        report = top / "reports" / work["run"]
        (report / "tables").mkdir(parents=True)
        for section in work["sections"]:
            tables = [str(shutil.copy(table, report / "tables")) for table in section["tables"]]
            alone: Section = {**section, "tables": tables, "has_results": False}
            draw_section(alone, report / "sections" / f"{section['study']}.json")
        config = work["config"] | {"tables": None, "partial": False}
        write_index({**work, "config": config}, report)
        shutil.rmtree(report / "sections")
        (report / "failed.txt").unlink()

        described = json.loads((report / "run.json").read_bytes())
        pins = (f"{n}=={v}\n" for n, v in described["packages"].items() if n != "handful")
        write_text(report / "constraints.txt", "".join(pins))
        measured = [section["tables"][0] for section in work["sections"] if section["has_results"]]
        _write_rows(measured, report)
        sources = _copy_sources(work["users_files"], work["users_data"], top)
        guide = render_page(
            "handful.experiments.reporting", "archive.md", sources=sources, **described
        )
        write_text(top / "ARCHIVE.md", guide)
        files = sorted(file for file in top.rglob("*") if file.is_file())
        sums = (f"{content_digest(file)}  {file.relative_to(top)}\n" for file in files)
        write_text(top / "SHA256SUMS", "".join(sums))
        with atomic_write(output) as draft:
            shutil.make_archive(str(draft.with_suffix("")), "zip", scratch, top.name)


def _write_rows(tables: list[str], report: Path) -> None:
    """List every selection and every split, as row numbers of the dataset."""
    files = dict.fromkeys(file for table in tables for file in read_table(table).fit_file)
    splits: dict[str, dict[str, Any]] = {}

    def picks() -> Iterator[dict[str, Any]]:
        for fit in map(load_result, filter(Path.exists, map(Path, files))):
            if (name := fit.about["splits"]) not in splits:
                rows = load_result(name).arrays(0)
                splits[name] = {side: rows[side] for side in ("train", "test")}
            chosen = fit.arrays(0).get("indices")
            rows_picked = None if chosen is None else splits[name]["train"][chosen]
            yield {"fit_file": str(fit.path), "split_file": name, "picks": rows_picked}

    _write_lines(report / "picks.jsonl", picks())
    _write_lines(report / "splits.jsonl", ({"split_file": n, **s} for n, s in splits.items()))


def _write_lines(file: Path, records: Iterator[dict[str, Any]]) -> None:
    with file.open("w", encoding="utf-8") as lines:
        lines.writelines(json.dumps(r, default=lambda rows: rows.tolist()) + "\n" for r in records)


def _copy_sources(files: list[str], data: list[str], top: Path) -> list[str]:
    """Each keeps its path in the project, so that the configuration finds it. Datasets stay out."""
    barred, copied = [Path(name).resolve() for name in (*data, "data", "reports")], []
    for source in map(Path, files):
        names = [source]
        if source.is_dir():
            with members_of(source) as members:
                names = [source / member.name for member in members]
        for file in names:
            if not any(map(file.resolve().is_relative_to, barred)):
                parts = Path(os.path.relpath(file)).parts
                name = Path(*("elsewhere" if part == ".." else part for part in parts))
                (top / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, top / name)
                copied.append(str(name))
    return sorted(set(copied))
