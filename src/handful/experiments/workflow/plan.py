"""Everything that the Snakefile needs, worked out from a configuration and what was read."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError, unknown
from handful.datasets.readers.folders import content_digest
from handful.experiments.reporting.schema import tables_in
from handful.experiments.studies.registry import STUDIES, section_path
from handful.experiments.workflow.cells import CellPlanner
from handful.experiments.workflow.config import Config
from handful.experiments.workflow.graph import Graph, Job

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
        if self.folder.casefold() in (_PUBLISHED, "reports/captions"):
            raise InputError(f"No run may write to {self.folder}. Give it another name.")
        for study in config.studies:
            if study not in STUDIES:
                raise unknown("study", study, STUDIES)
        self.studies = list(dict.fromkeys(config.studies))

        catalogue = Catalogue(config)
        self._planner = CellPlanner(config, catalogue, self)
        names = catalogue.method_names()
        self._wrapped = {name: inner for name in names if (inner := catalogue.wrapped(name))}
        if config.tables:
            self.studies = [s for s in STUDIES if tables_in(config.tables, s)]
            if not self.studies:
                raise InputError(f"tables: {config.tables} holds no study's table.")
        self._stamps: dict[tuple[str, str], str] = {}
        self._add_reports()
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

    def unread(self, studies: Iterable[str]) -> list[str]:
        """Bring the plan up to date, and return the readings that some studies still wait for."""
        if self.config.tables or self.config.partial:
            return []
        if self._planner.readings.update():
            self._add_reports()
        names = (name for study in studies for name in self._planner.datasets(study))
        readings = [self._planner.readings[name] for name in names]
        return [reading.path for reading in readings if not reading.is_done]

    def stamps(self, names: Collection[str], rule: str | None = None) -> list[str]:
        """The stamps of some studies, or of "index": of all their jobs, or of one rule's."""
        return [p for (r, name), p in self._stamps.items() if name in names and rule in (r, None)]

    def shown(self, targets: Iterable[str]) -> list[str]:
        """The studies among `targets`, or all if it names none or asks for all."""
        named = [study for study in self.studies if study in targets]
        return named if named and {"all", "figures"}.isdisjoint(targets) else self.studies

    def closing_message(self, targets: Iterable[str]) -> str:
        """List the measurements that have no value, and say where the report is."""
        sections = (Path(self.section(study)) for study in self.shown(targets))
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

    def _add_reports(self) -> None:
        for study in self.studies:
            if self.config.tables:
                self._add_section(study, [], None)
            else:
                table = self._add_table(study)
                self._add_section(study, self._planner.credits(study), table.key)
        self._add_index()

    def _add_table(self, study: str) -> Job:
        cells = self._planner.cells(study)
        if self.config.partial:
            for cell in cells:
                cell["missing"] = not all(Path(path).exists() for path in _files_of(cell))
        inputs = [path for cell in cells if not cell["missing"] for path in _files_of(cell)]
        # So that forcing a run, or reporting on it, reaches back to the downloads.
        readings = (self._planner.readings[name] for name in self._planner.datasets(study))
        inputs += [reading.path for reading in readings if reading.is_done]
        job = Job.of("tabulating.tabulate", {"cells": cells}, inputs)
        self._add_stamped("table", study, job)
        return job

    def _add_stamped(self, rule: str, name: str, job: Job) -> None:
        """Add a job whose output's path has no key, and a stamp for its input, whose path has.

        Without one, a change would go unnoticed once Snakemake's own records are lost.
        """
        self._stamps[rule, name] = f"{self.folder}/sections/keys/{rule}-{name}/{job.key}"
        self.jobs[rule, name] = job

    def _add_section(self, study: str, credits: list[str], upstream: str | None) -> None:
        tables = self.tables(study)
        arguments = {
            "study": study,
            "tables": tables,
            "wrapped": self._wrapped,
            "credits": credits,
            "has_results": upstream is not None,
        }
        code = [section_path(study)]
        self._add_stamped(
            "section", study, Job.of("reporting.section", arguments, tables, code, upstream)
        )
        self.jobs["figure", study] = Job.of("reporting.figure", arguments, tables, code, upstream)

    def _add_index(self) -> None:
        # It also shows the sections that earlier commands built, if they are still current.
        keys = [
            (self.section(n), job.key) for (rule, n), job in self.jobs.items() if rule == "section"
        ]
        packages = ("handful.experiments.reporting", "handful.rendering")
        templates = [content_digest(Path(str(files(name) / "templates"))) for name in packages]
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
        code = [section_path(study) for study in STUDIES]
        self.jobs["page", "page"] = Job.of(
            "documents.fill", {"published": _PUBLISHED, "wrapped": self._wrapped}, published, code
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
