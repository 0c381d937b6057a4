"""Joins a run's sections into pages, and says what the run was made from."""

import json
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from handful.core.files import write_text
from handful.experiments.reporting.paper import paper
from handful.experiments.workflow.provenance import describe_run
from handful.experiments.workflow.report_worklists import Report
from handful.rendering.pages import render_page

_SENTENCES = 5
_HEADING = "# Written by Handful, which replaces it. Give a copy to --configfile to run it again.\n"


def write_index(work: Report, report: Path) -> None:
    """Show every section that is up to date, whichever command built it."""
    sections = current_sections(work, report)
    page = partial(render_page, "handful.experiments.reporting", run=work["run"], sections=sections)
    blocks = [(section["study"], block) for section in sections for block in section["blocks"]]
    summary = [block["text"] for _, block in blocks if block["kind"] == "finding"][:_SENTENCES]
    figure = next((found for found in blocks if found[1]["kind"] == "plot"), None)
    retries = (
        flag
        for section in sections
        for file in section["retry"]
        for flag in work["retries"].get(section["study"], {}).get(str(Path(file).parent), ())
    )
    made = {"run": work["run"], "made": datetime.now(UTC).isoformat(timespec="seconds")}
    described = made | describe_run() | {"studies": work["resolved"]}
    write_text(report / "failed.txt", "".join(f"{flag}\n" for flag in dict.fromkeys(retries)))
    write_text(report / "config.yaml", _HEADING + yaml.safe_dump(work["config"], sort_keys=False))
    write_text(report / "run.json", json.dumps(described, indent=1))
    write_text(report / "paper.tex", paper(sections))
    for section in sections:
        write_text(report / f"{section['study']}.html", page("study.html", section=section))
    write_text(report / "index.html", page("index.html", summary=summary, figure=figure))


def current_sections(work: Report, report: Path) -> list[dict[str, Any]]:
    files = {s["key"]: report / "sections" / f"{s['study']}.json" for s in work["sections"]}
    built = {key: json.loads(file.read_bytes()) for key, file in files.items() if file.exists()}
    return [content for key, content in built.items() if content["key"] == key]
