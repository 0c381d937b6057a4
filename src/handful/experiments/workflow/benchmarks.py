"""Plans the jobs of one dataset in one study, and finds out which have work left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from handful.catalogue.loading import Spec
from handful.catalogue.lookup import Catalogue
from handful.experiments.workflow.batching import batches, environments_of
from handful.experiments.workflow.cells import CellPlanner
from handful.experiments.workflow.config import Benchmark, Config
from handful.experiments.workflow.fingerprints import files_of
from handful.experiments.workflow.ledger import Job
from handful.experiments.workflow.measurements import (
    Cell,
    missing_fits,
    missing_scores,
    specs_of,
    trains_networks,
)
from handful.experiments.workflow.readings import Readings
from handful.experiments.workflow.report_worklists import Entry
from handful.experiments.workflow.trials import plan_features, plan_splits, rule_of, training_rows
from handful.experiments.workflow.worklists import Batch, Summary, Trials


@dataclass(frozen=True)
class BenchmarkPlan:
    """`summaries` says what was known of its datasets when it was planned."""

    summaries: list[Summary]
    steps: dict[str, list[Spec]]
    entries: list[Entry]
    features: Job
    fits: list[Job]
    evaluations: list[Job]

    @property
    def jobs(self) -> list[Job]:
        return [self.features, *self.fits, *self.evaluations]


@dataclass(frozen=True)
class BenchmarkPlanner:
    """`folder` holds the run's jobs, and `cores` is each benchmark's share of the machine."""

    config: Config
    catalogue: Catalogue
    readings: Readings
    folder: str
    cores: int

    def plan(self, cells: CellPlanner, benchmark: Benchmark) -> BenchmarkPlan:
        summaries = list(map(self.readings.summary, benchmark.sources))
        summary, rule = summaries[0], rule_of(cells.study, benchmark)
        splitting, splits = plan_splits(benchmark, rule, self.config.seed, summaries)
        rows = training_rows(rule, list(splits.values()), summary)
        folder = f"{self.folder}/{cells.study}/{benchmark.label}"

        sets = {
            name: plan_features(
                benchmark.dataset, name, summary, splitting, list(splits), self.catalogue
            )
            for name in (*benchmark.features, *cells.lineup(benchmark, "scalings"))
        }
        entries, jobs, wanted = list[Entry](), list[Job](), list[str]()
        for name in dict.fromkeys(benchmark.features):
            scalings = cells.lineup(benchmark, "scalings")
            used = [name, *(s for s in scalings if sets[s]["steps"] != sets[name]["steps"])]
            trials = {one: list(sets[one]["trials"]) for one in used}
            own = list(cells.entries(benchmark, trials, is_number=summary["target"] == "number"))
            dealt = enumerate(batches([entry["cell"] for entry in own], rows), start=1)
            its_jobs = [j for n, batch in dealt for j in self._jobs(f"{folder}/{name}/{n}", batch)]
            # Features are large, and may be deleted once everything on them has been measured.
            if not all(job.is_done for job in its_jobs):
                wanted += used
            entries, jobs = entries + own, jobs + its_jobs
        feature_sets = [sets[name] for name in dict.fromkeys(wanted)]
        steps = {name: features["steps"] for name, features in sets.items()}

        needs = [self.readings.job(name).flag for name in benchmark.sources]
        worklist = Trials(
            splitting=splitting, splits=splits, feature_sets=feature_sets, needs=needs
        )
        is_done = _exist(splits) and all(_exist(one["trials"]) for one in feature_sets)
        fits = [job for job in jobs if job.name.endswith("fit")]
        evaluations = [job for job in jobs if not job.name.endswith("fit")]
        features_job = Job(f"{folder}/features", worklist, is_done)
        return BenchmarkPlan(summaries, steps, entries, features_job, fits, evaluations)

    def _jobs(self, folder: str, cells: list[Cell]) -> Iterator[Job]:
        # A partial report fits nothing, but has what was fitted scored.
        is_fitted = self.config.partial or not missing_fits(cells)
        files: dict[str, dict[str, str]] = defaultdict(dict)
        for cell in cells:
            files[cell["folder"]] |= files_of(list(specs_of(cell)))
        needs, is_partial = list(environments_of(cells)), self.config.partial
        batch = Batch(
            cells=cells, users_files=files, is_partial=is_partial, cores=self.cores, needs=needs
        )
        yield Job(f"{folder}/fit", batch, is_fitted)
        if any(cell["classifiers"] for cell in cells):
            rule = "train" if trains_networks(cells) else "evaluate"
            yield Job(f"{folder}/{rule}", batch, is_fitted and not missing_scores(cells))


def _exist(paths: Iterable[str]) -> bool:
    return all(Path(path).exists() for path in paths)
