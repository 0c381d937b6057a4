"""Plans what a run writes under reports/: its tables, its sections and its page."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from handful.catalogue.loading import Spec
from handful.catalogue.lookup import Catalogue
from handful.datasets.readers.folders import content_digest
from handful.experiments.reporting.schema import Look, tables_in
from handful.experiments.studies.registry import STUDIES, section_path
from handful.experiments.workflow.benchmarks import BenchmarkPlan
from handful.experiments.workflow.config import OTHER_LISTS, TASK_LISTS, Config
from handful.experiments.workflow.fingerprints import code_digest, files_of
from handful.experiments.workflow.hashing import digest
from handful.experiments.workflow.ledger import post_report
from handful.experiments.workflow.measurements import specs_of, state_of
from handful.experiments.workflow.publishing import is_whole
from handful.experiments.workflow.report_worklists import Report, Section, Table
from handful.experiments.workflow.trials import rule_of

_JOBS = "handful.experiments.workflow.jobs"
_TEMPLATES = ("handful.experiments.reporting", "handful.rendering")

Benchmarks = Mapping[str, Mapping[str, BenchmarkPlan]]


class ReportPlanner:
    """`jobs` is the folder of the run's worklists."""

    def __init__(
        self,
        config: Config,
        studies: list[str],
        catalogue: Catalogue,
        credits: Mapping[str, list[str]],
        jobs: str,
        looks: Mapping[str, Look],
    ) -> None:
        self._looks = looks
        self._config, self._studies, self._credits, self._jobs = config, studies, credits, jobs
        self._folder = Path("reports", config.run)
        names = catalogue.method_names()
        self.colours = catalogue.colours()
        self.wrapped = {name: inner for name in names if (inner := catalogue.wrapped(name))}

    def tables(self, study: str) -> list[str]:
        """The tidy table, and the table of details if the study has one."""
        if self._config.tables:
            return tables_in(self._config.tables, study)
        endings = ["", "_details"] if STUDIES[study].has_details else [""]
        return [f"{self._folder}/tables/{study}{ending}.csv" for ending in endings]

    def post(
        self,
        benchmarks: Benchmarks,
        needs: Mapping[str, Mapping[str, list[str]]],
        readers: Iterable[str],
    ) -> None:
        sections = []
        for study in self._studies:
            upstream = study in needs and self._post_table(study, benchmarks, needs[study])
            sections.append(section := self._section(study, upstream))
            is_due = not is_whole(self._folder, study)
            post_report(f"{self._jobs}/{study}/figure", section, is_due=is_due)
        report = self._report(sections, benchmarks, readers)
        drawn = [s for s in self._studies if (self._folder / "sections" / f"{s}.json").exists()]
        is_due = not all((self._folder / f"{page}.html").exists() for page in ("index", *drawn))
        post_report(f"{self._jobs}/index", report, is_due=is_due)

    def _post_table(
        self, study: str, benchmarks: Benchmarks, needs: Mapping[str, list[str]]
    ) -> str:
        entries = [entry for plan in benchmarks[study].values() for entry in plan.entries]
        key = digest([entries, self._config.partial, code_digest([f"{_JOBS}.tabulating.tabulate"])])
        paths = self.tables(study)
        details, receipt = paths[1] if paths[1:] else None, Path(self._jobs, study, "table.state")
        table = Table(entries=entries, details=details, receipt=str(receipt), key=key)
        # Snakemake overlooks a missing input as long as the output exists.
        expected = [str(receipt), *paths, *(flag for flags in needs.values() for flag in flags)]
        is_due = not all(Path(path).exists() for path in expected) or (
            receipt.read_text() != state_of([entry["cell"] for entry in entries])
        )
        post_report(f"{self._jobs}/{study}/table", table, is_due=is_due)
        return key

    def _section(self, study: str, upstream: str | bool) -> Section:
        tables, credits = self.tables(study), self._credits.get(study, [])
        code = code_digest([f"{_JOBS}.drawing.draw_section", section_path(study)])
        content = upstream or [content_digest(Path(table)) for table in tables]
        return Section(
            study=study,
            tables=tables,
            wrapped=self.wrapped,
            look=self._looks[study],
            credits=credits,
            has_results=bool(upstream),
            key=digest([tables, self.wrapped, self._looks[study], credits, content, code]),
        )

    def _report(
        self, sections: list[Section], benchmarks: Benchmarks, readers: Iterable[str]
    ) -> Report:
        retries: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        specs: list[Spec] = []
        for study, plans in benchmarks.items():
            for plan in plans.values():
                specs += [step for steps in plan.steps.values() for step in steps]
                for job in (*plan.fits, *plan.evaluations):
                    for cell in job.worklist["cells"]:
                        retries[study][cell["folder"]] += [plan.features.flag, job.flag]
                        specs += specs_of(cell)
        specs += [{"import": reader} for reader in readers]
        sources = self._config.datasets.values()
        templates = [content_digest(Path(str(files(name) / "templates"))) for name in _TEMPLATES]
        return Report(
            run=self._config.run,
            sections=sections,
            retries=retries,
            config=self._configuration(),
            resolved={
                study: {name: _resolved(plan) for name, plan in plans.items()}
                for study, plans in benchmarks.items()
            },
            users_files=sorted(files_of(specs)),
            users_data=[path for one in sources for path in (one.path, one.test) if path],
            key=digest([templates, code_digest([f"{_JOBS}.indexing.write_index"])]),
        )

    def _configuration(self) -> dict[str, Any]:
        """Spell out the defaults, in a form that runs again."""
        config = self._config
        given = config.model_dump(mode="json", by_alias=True, exclude_unset=True)
        plain = config.model_dump(exclude={*STUDIES, "datasets", "features", "methods"})
        resolved = plain | {k: given[k] for k in ("datasets", "features", "methods") if k in given}
        for study in self._credits:
            settings, datasets = getattr(config, study), []
            for benchmark in settings.datasets:
                # A list that a benchmark leaves out is the study's, which [] would not be.
                inherited = {*TASK_LISTS, *OTHER_LISTS} - benchmark.model_fields_set
                own = benchmark.model_dump(exclude={*inherited, "split"}, exclude_none=True)
                rule = rule_of(study, benchmark).model_dump(exclude_none=True)
                datasets.append(own | {"split": rule})
            used = {*STUDIES[study].tasks, *OTHER_LISTS, "control"}
            resolved[study] = settings.model_dump(include=used) | {"datasets": datasets}
        return resolved


def _resolved(plan: BenchmarkPlan) -> dict[str, Any]:
    """Say what the names of a benchmark's configuration stood for."""
    classifiers = (one for entry in plan.entries for one in entry["cell"]["classifiers"])
    methods: dict[str, list[Any]] = defaultdict(list)
    for entry in plan.entries:
        if entry["cell"]["method"] not in methods[entry["columns"]["method"]]:
            methods[entry["columns"]["method"]].append(entry["cell"]["method"])
    return {
        "data": [summary["file"] for summary in plan.summaries],
        "features": plan.steps,
        "methods": methods,
        "classifiers": {one["name"]: one["recipe"] for one in classifiers},
    }
