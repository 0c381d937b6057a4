"""Everything that the Snakefile needs, worked out from a configuration before any job runs."""

import json
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from handful.core.errors import InputError, unknown
from handful.datasets.readers.folders import content_digest
from handful.workflow.cells import CellPlanner
from handful.workflow.config import Config
from handful.workflow.graph import Graph, Job
from handful.workflow.studies import STUDIES

_DEFAULT_RUN = "demo"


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
        if config.run == "published":
            raise InputError("No run may write to reports/published. Give it another name.")
        for study in config.studies:
            if study not in STUDIES:
                raise unknown("study", study, STUDIES)
        self.studies = list(dict.fromkeys(config.studies))

        if config.tables:
            self.studies = [s for s in STUDIES if _published(config.tables, s)]
            if not self.studies:
                raise InputError(f"tables: {config.tables} holds no study's table.")
            for study in self.studies:
                self._add_section(study, _published(config.tables, study), [], None)
        else:
            planner = CellPlanner(config, self)
            for study in self.studies:
                table = self._add_table(study, planner.cells(study))
                self._add_section(study, self.tables(study), planner.credits(study), table.key)
        self._add_index()

    @property
    def index(self) -> str:
        return f"{self.folder}/index.html"

    def section(self, study: str) -> str:
        return f"{self.folder}/sections/{study}.json"

    def tables(self, study: str) -> list[str]:
        """The tidy table, and the table of details if the study has one."""
        endings = ["", "_details"] if STUDIES[study].has_details else [""]
        return [f"{self.folder}/tables/{study}{ending}.csv" for ending in endings]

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
        if Path(self.index).exists():
            lines.append(f"The report is at {Path(self.index).resolve()}")
        return "\n".join(lines)

    def _add_table(self, study: str, cells: list[dict[str, Any]]) -> Job:
        if self.config.partial:
            for cell in cells:
                cell["missing"] = not all(Path(path).exists() for path in _files_of(cell))
        inputs = [path for cell in cells if not cell.get("missing") for path in _files_of(cell)]
        job = self.jobs["table", study] = Job.of("tabulating.tabulate", {"cells": cells}, inputs)
        return job

    def _add_section(
        self, study: str, tables: list[str], credits: list[str], upstream: str | None
    ) -> None:
        arguments = {
            "study": study,
            "tables": tables,
            "credits": credits,
            "has_results": upstream is not None,
        }
        code = [f"handful.reporting.sections.{study}.section"]
        for rule in ("section", "figure"):
            self.jobs[rule, study] = Job.of(f"reporting.{rule}", arguments, tables, code, upstream)

    def _add_index(self) -> None:
        # It also shows the sections that earlier commands built, if they are still current.
        keys = [
            (self.section(n), job.key) for (rule, n), job in self.jobs.items() if rule == "section"
        ]
        templates = content_digest(Path(str(files("handful.reporting") / "templates")))
        arguments = {"run": self.config.run, "sections": keys}
        self.jobs["index", "index"] = Job.of("reporting.index", arguments, content=templates)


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


def _published(folder: str, study: str) -> list[str]:
    names = [f"{study}{part}.csv{packing}" for part in ("", "_details") for packing in ("", ".gz")]
    return [str(Path(folder, name)) for name in names if Path(folder, name).exists()]
