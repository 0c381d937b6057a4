"""Everything that the Snakefile needs, worked out from a configuration before any job runs."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from handful.core.errors import InputError, unknown
from handful.datasets.readers.folders import content_digest
from handful.workflow.cells import CellPlanner
from handful.workflow.config import Config
from handful.workflow.graph import Graph, Job
from handful.workflow.studies import STUDIES, tables_in

_DEFAULT_RUN = "demo"
_PUBLISHED = "reports/published"


class Plan(Graph):
    """The jobs of a run.

    Parameters
    ----------
    given : the merged configuration
    files : the configuration files on the command line; the last one names the run
    """

    def __init__(self, given: Mapping[str, Any], files: Sequence[Any] = ()) -> None:
        super().__init__()
        self.config = config = Config.read({"run": _run_name(files, given.get("tables")), **given})
        self.folder = f"reports/{config.run}"
        self._stamps: list[tuple[str, str]] = []
        if self.folder.casefold() in (_PUBLISHED, "reports/captions"):
            raise InputError(f"No run may write to {self.folder}. Give it another name.")
        for study in config.studies:
            if study not in STUDIES:
                raise unknown("study", study, STUDIES)
        self.studies = list(dict.fromkeys(config.studies))

        if config.tables:
            self.studies = [s for s in STUDIES if tables_in(config.tables, s)]
            if not self.studies:
                raise InputError(f"tables: {config.tables} holds no study's table.")
            for study in self.studies:
                self._add_section(study, [], None)
        else:
            planner = CellPlanner(config, self)
            for study in self.studies:
                table = self._add_table(study, planner.cells(study))
                self._add_section(study, planner.credits(study), table.key)
        self._add_index()
        self._add_extras()

    @property
    def index(self) -> str:
        return f"{self.folder}/index.html"

    def section(self, study: str) -> str:
        return f"{self.folder}/sections/{study}.json"

    def tables(self, study: str) -> list[str]:
        """The tidy table, and the table of details if the study has one."""
        if self.config.tables:
            return tables_in(self.config.tables, study)
        endings = ["", "_details"] if STUDIES[study].has_details else [""]
        return [f"{self.folder}/tables/{study}{ending}.csv" for ending in endings]

    def goal(self, target: str) -> list[str]:
        """The files of a named target: the page, and the stamps of all that it shows."""
        studies = [target] if target in self.studies else self.studies
        return [self.index, *(s for name, s in self._stamps if name in (*studies, "index"))]

    def sections(self, targets: Iterable[str]) -> list[str]:
        """The sections of the studies among `targets`, or of all if it names none."""
        return [self.section(s) for s in [t for t in self.studies if t in targets] or self.studies]

    def closing_message(self, targets: Iterable[str]) -> str:
        """List the measurements that have no value, and say where the report is."""
        sections = map(Path, self.sections(targets))
        reports = [json.loads(path.read_bytes()) for path in sections if path.exists()]
        lines = [line for report in reports for line in report["failures"]]
        if lines:
            lines = ["Some cells gave no result:", *(f"  {line}" for line in lines)]
        if any(report["retry"] for report in reports):
            lines.append(f"To try them again, add: --forcerun $(cat {self.folder}/failed.txt)")
        if "compare" in targets:
            lines.append(Path(self.folder, "comparison.md").read_text(encoding="utf-8"))
        elif "notebook" in targets:
            lines.append(f"The notebook is at {Path(self.folder, 'explore.ipynb').resolve()}")
        elif Path(self.index).exists():
            lines.append(f"The report is at {Path(self.index).resolve()}")
        return "\n".join(lines)

    def _add_table(self, study: str, cells: list[dict[str, Any]]) -> Job:
        if self.config.partial:
            for cell in cells:
                cell["missing"] = not all(Path(path).exists() for path in _files_of(cell))
        inputs = [path for cell in cells if not cell.get("missing") for path in _files_of(cell)]
        job = Job.of("tabulating.tabulate", {"cells": cells}, inputs)
        self._add_stamped("table", study, job)
        return job

    def _add_stamped(self, rule: str, name: str, job: Job) -> None:
        """Add a job whose output's path has no key, with an input whose path has.

        Without one, a change would go unnoticed once Snakemake's own records are lost.
        """
        stamp = f"{self.folder}/sections/keys/{rule}-{name}/{job.key}"
        self._stamps.append((name, stamp))
        self.jobs[rule, name] = replace(job, inputs=[*job.inputs, stamp])

    def _add_section(self, study: str, credits: list[str], upstream: str | None) -> None:
        tables = self.tables(study)
        arguments = {
            "study": study,
            "tables": tables,
            "credits": credits,
            "has_results": upstream is not None,
        }
        code = [f"handful.reporting.sections.{study}.section"]
        self._add_stamped(
            "section", study, Job.of("reporting.section", arguments, tables, code, upstream)
        )
        self.jobs["figure", study] = Job.of("reporting.figure", arguments, tables, code, upstream)

    def _add_index(self) -> None:
        # It also shows the sections that earlier commands built, if they are still current.
        keys = [
            (self.section(n), job.key) for (rule, n), job in self.jobs.items() if rule == "section"
        ]
        templates = content_digest(Path(str(files("handful.reporting") / "templates")))
        arguments = {"run": self.config.run, "sections": keys}
        self._add_stamped("index", "index", Job.of("reporting.index", arguments, content=templates))

    def _add_extras(self) -> None:
        tidy = {study: self.tables(study)[0] for study in self.studies}
        self.jobs["explore", "explore"] = Job.of(
            "notebook.execute", {"tables": tidy}, tidy.values()
        )
        earlier = {s: tables_in(self.config.compare_with, s)[:1] for s in self.studies}
        inputs = [*tidy.values(), *(path for paths in earlier.values() for path in paths)]
        arguments = {"tables": tidy, "earlier": earlier}
        self.jobs["comparison", "comparison"] = Job.of("comparing.compare", arguments, inputs)
        published = sorted(map(str, Path(_PUBLISHED).rglob("*.csv*")))
        code = [f"handful.reporting.sections.{study}.section" for study in STUDIES]
        self.jobs["page", "page"] = Job.of(
            "documents.fill", {"published": _PUBLISHED}, published, code
        )


def _run_name(files: Sequence[Any], tables: str | None) -> str:
    if tables:
        return "redrawn"
    stem = Path(files[-1]).stem if files else "config"
    is_ours = not files or Path(files[-1]).parent.name == "config"
    name = "".join(c if (c.isascii() and c.isalnum()) or c == "-" else "_" for c in stem).strip(
        "_-"
    )
    return _DEFAULT_RUN if stem == "config" and is_ours else name or "run"


def _files_of(cell: dict[str, Any]) -> list[str]:
    return [path for path in (cell["fit"], cell["scores"]) if path]
