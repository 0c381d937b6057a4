"""Joins a run's sections into one page, and says what the run was made from."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import yaml

from handful.core.files import write_text
from handful.experiments.workflow.provenance import describe_run
from handful.experiments.workflow.worklists import Report
from handful.rendering.pages import render_page

_HEADING = "# Written by Handful, which replaces it. Give a copy to --configfile to run it again.\n"


def write_index(work: Report, report: Path) -> None:
    """Show every section that is up to date, whichever command built it."""
    sections = current_sections(work, report)
    page = render_page(
        "handful.experiments.reporting", "index.html", run=work["run"], sections=sections
    )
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
    write_text(report / "index.html", page)


def current_sections(work: Report, report: Path) -> list[dict[str, Any]]:
    files = {s["key"]: report / "sections" / f"{s['study']}.json" for s in work["sections"]}
    built = {key: json.loads(file.read_bytes()) for key, file in files.items() if file.exists()}
    return [content for key, content in built.items() if content["key"] == key]
