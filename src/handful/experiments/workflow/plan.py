"""Works out a run's jobs from its configuration, what was read, and what is stored."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from handful.catalogue.commands import ENVIRONMENTS
from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError, unknown
from handful.experiments.reporting.schema import WORTH_RETRYING, tables_in
from handful.experiments.studies.registry import STUDIES
from handful.experiments.workflow.appearance import looks_of
from handful.experiments.workflow.batching import environments_of
from handful.experiments.workflow.benchmarks import BenchmarkPlan, BenchmarkPlanner
from handful.experiments.workflow.cells import CellPlanner
from handful.experiments.workflow.config import Benchmark, Config, run_name
from handful.experiments.workflow.ledger import Job, hold, post
from handful.experiments.workflow.measurements import fits_of, scores_of
from handful.experiments.workflow.readings import Readings
from handful.experiments.workflow.reports import ReportPlanner
from handful.experiments.workflow.storage import load_result

MEASURING_RULES = ("fit", "evaluate", "train")
_MOST_CORES = 16


class Plan:
    """The jobs of a run. Making it checks the whole configuration, and writes nothing.

    Parameters
    ----------
    given : the merged configuration
    files : the configuration files on the command line; the last one names the run
    cores : those of the run. If it has fewer benchmarks, each job gets several.
    own : the user's part of `given`
    """

    def __init__(
        self,
        given: Mapping[str, Any],
        files: Sequence[Any] = (),
        cores: int = 1,
        own: Mapping[str, Any] | None = None,
    ) -> None:
        self.config = config = Config.read({**given, "run": run_name(given, files)})
        if config.run.casefold() in ("published", "captions"):
            raise InputError(f"No run may write to reports/{config.run}. Give it another name.")
        for study in config.studies:
            if study not in STUDIES:
                raise unknown("study", study, STUDIES)
        self.studies = list(dict.fromkeys(config.studies))
        if config.tables:
            asked = self.studies if "studies" in (own or {}) else STUDIES
            self.studies = [study for study in asked if tables_in(config.tables, study)]
            if not self.studies:
                raise InputError(f"tables: {config.tables} holds no study's table.")

        catalogue, folder = Catalogue(config), f"data/jobs/{config.run}"
        measured = [] if config.tables else self.studies
        self._cells = {s: CellPlanner(s, getattr(config, s), catalogue) for s in measured}
        self._readings = Readings(catalogue, folder)
        share = min(_MOST_CORES, cores // max(1, len(list(self._listed()))) or 1)
        self._planner = BenchmarkPlanner(config, catalogue, self._readings, folder, share)
        credits = {study: cells.credits() for study, cells in self._cells.items()}
        looks = looks_of(config, self.studies, catalogue, own or {})
        self.reports = ReportPlanner(config, self.studies, catalogue, credits, folder, looks)
        self.benchmarks: dict[str, dict[str, BenchmarkPlan]] = defaultdict(dict)
        self._replan()

    @property
    def jobs(self) -> list[Job]:
        plans = (plan for study in self.benchmarks.values() for plan in study.values())
        return [*self._readings.jobs, *(job for plan in plans for job in plan.jobs)]

    def post(self) -> None:
        """Write every job's worklist, and tell Snakemake which have work to do."""
        hold(self._planner.folder)
        self._post(self.jobs)

    def update(self) -> None:
        """Plan and post anew the benchmarks whose data has been read since."""
        if jobs := self._replan():
            self._post(jobs)

    def needs(self, study: str) -> dict[str, list[str]]:
        """Return the flags that a study's table waits for, by their kind."""
        plans = list(self.benchmarks[study].values())
        if self.config.partial:
            plans = [plan for plan in plans if plan.features.is_done]
        readings = (flag for plan in plans for flag in plan.features.worklist["needs"])
        return {
            "readings": list(dict.fromkeys(readings)),
            "splits": [plan.features.flag for plan in plans],
            "fits": [job.flag for plan in plans for job in plan.fits],
            "scores": [job.flag for plan in plans for job in plan.evaluations],
        }

    def environment_file(self, key: str) -> str:
        """Name the definition of a command's conda environment."""
        cells = [cell for job in self.jobs for cell in job.worklist.get("cells", ())]
        return environments_of(cells)[f"{ENVIRONMENTS}/{key}"]

    def forget_failures(self, forced: Collection[str]) -> None:
        """Delete the failures of the jobs that are forced, by flag or by rule, and no result."""
        for job in self.jobs:
            rule = Path(job.name).name
            if rule in MEASURING_RULES and (rule in forced or job.flag in forced):
                fits = [fit for cell in job.worklist["cells"] for fit in fits_of(cell)]
                scores = (score.path for fit in fits for score in scores_of(fit))
                for path in filter(
                    Path.exists, [f.path for f in fits] if rule == "fit" else scores
                ):
                    if load_result(path).records[0]["status"] in WORTH_RETRYING:
                        path.unlink()
        if forced:  # They may need features that were deleted.
            self.benchmarks.clear()
            self.update()

    def _listed(self) -> Iterator[tuple[CellPlanner, Benchmark]]:
        return ((c, benchmark) for c in self._cells.values() for benchmark in c.settings.datasets)

    def _replan(self) -> list[Job]:
        jobs = []
        for cells, benchmark in self._listed():
            plans, known = (
                self.benchmarks[cells.study],
                map(self._readings.summary, benchmark.sources),
            )
            if benchmark.label not in plans or plans[benchmark.label].summaries != list(known):
                plans[benchmark.label] = self._planner.plan(cells, benchmark)
                jobs += plans[benchmark.label].jobs
        return jobs

    def _post(self, jobs: list[Job]) -> None:
        for job in jobs:
            post(job)
        needs = {study: self.needs(study) for study in self._cells}
        self.reports.post(self.benchmarks, needs, self._readings.code)
