"""Plans the cells of a benchmark: each method, at each point of its sweep, for each task."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from handful.catalogue.lookup import Catalogue
from handful.catalogue.variants import Variant
from handful.core.errors import InputError
from handful.experiments.studies.registry import STUDIES
from handful.experiments.studies.study import Task
from handful.experiments.workflow.config import TASK_LISTS, Benchmark, StudyConfig
from handful.experiments.workflow.fingerprints import code_digest
from handful.experiments.workflow.hashing import digest
from handful.experiments.workflow.measurements import Cell, Classifier
from handful.experiments.workflow.worklists import Entry

_MEASURING = "handful.experiments.workflow.jobs.measuring.fit"
_CLASSIFY = "handful.evaluation.classification.classify"
_TUNE = "handful.evaluation.tuning.tune"


class CellPlanner:
    """Plans one study's cells."""

    def __init__(self, study: str, settings: StudyConfig, catalogue: Catalogue) -> None:
        self.study, self.settings, self._catalogue = study, settings, catalogue
        if not settings.datasets:
            raise InputError(f"{study}.datasets is empty.")
        if settings.control:
            catalogue.method(settings.control)
        for lineup in (settings, *settings.datasets):
            for name in TASK_LISTS:
                if getattr(lineup, name) and name not in STUDIES[study].tasks:
                    raise InputError(f"The {study} study has no use for `{name}`.")
        names = [benchmark.label for benchmark in settings.datasets]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise InputError(f"{study} lists {repeated[0]} twice. Give each entry its own `name`.")

    def entries(
        self, benchmark: Benchmark, features: str, trials: list[str], *, is_number: bool
    ) -> Iterator[Entry]:
        def lineup(name: str) -> list[str]:
            return getattr(benchmark if name in benchmark.model_fields_set else self.settings, name)

        if is_number and (benchmark.contamination or not STUDIES[self.study].takes_numbers):
            raise InputError(
                f"{self.study}: {benchmark.dataset} has a numeric target, which only the selection "
                "study takes, without contamination. If its numbers name classes, give it "
                "options: {target: classes}."
            )
        variants = partial(self._catalogue.variants, is_number=is_number)
        classifiers = [v for name in dict.fromkeys(lineup("classifiers")) for v in variants(name)]
        budgets, about = sorted(set(benchmark.budgets)), self._about(benchmark)
        for name, task in STUDIES[self.study].tasks.items():
            methods = lineup(name) + (benchmark.also if name == "methods" else [])
            if methods and task.budget in ("budget", "trial") and not budgets:
                raise InputError(f"{self.study}: {benchmark.label} needs `budgets`.")
            sizes = [about["headline_budget"]] if task.only_headline else budgets
            protocol = f"handful.experiments.studies.{task.protocol}"
            for method in dict.fromkeys([*methods, *task.always] if methods else []):
                for variant, scorers in _fits(variants(method), task, classifiers):
                    cell = Cell(
                        folder=f"data/results/{benchmark.dataset}/{features}/{method}",
                        key=self._key(variant, protocol, task.budget if budgets else None),
                        protocol=protocol,
                        method=variant.recipe,
                        budget_parameter=task.budget,
                        budgets=sizes if task.budget else [],
                        trials=trials,
                        classifiers=list(map(self._classifier, scorers)),
                    )
                    where = {"features": features, "task": name}
                    yield Entry(
                        cell=cell,
                        columns=about | where | self._columns(variant, task),
                        classifier_titles={one.name: one.title for one in scorers},
                    )

    def credits(self) -> list[str]:
        """Return a line for each dataset's makers and terms, and each method's source."""
        names = (name for benchmark in self.settings.datasets for name in benchmark.sources)
        sources = map(self._catalogue.source, names)
        lines = [f"{s.title}: {s.credit}. Terms: {s.terms}." for s in sources if s.credit]
        lineups = (self.settings, *self.settings.datasets)
        listed = (n for lineup in lineups for task in TASK_LISTS for n in getattr(lineup, task))
        methods = [self._catalogue.method(name) for name in listed]
        lines += [f"{m.title}: {m.citation}." for m in methods if m.citation and m.title]
        return list(dict.fromkeys(lines))

    def _about(self, benchmark: Benchmark) -> dict[str, Any]:
        source, budgets = self._catalogue.source(benchmark.dataset), sorted(set(benchmark.budgets))
        return {
            "dataset": benchmark.label,
            "dataset_title": benchmark.title or benchmark.name or source.title or benchmark.dataset,
            "source": benchmark.dataset,
            "suite": benchmark.suite,
            "shaped_defaults": source.shaped_defaults,
            "headline_budget": benchmark.headline
            or (budgets[len(budgets) // 2] if budgets else None),
        }

    def _columns(self, variant: Variant, task: Task) -> dict[str, Any]:
        is_wrapper = variant.is_wrapper and task.is_evaluated
        return {
            "method": variant.name,
            "title": f"{variant.title} (wrapper)" if is_wrapper else variant.title,
            **({"wrapper": True} if is_wrapper else {}),
            "sweep": json.dumps(variant.sweep) if variant.sweep else "",
            "role": "control" if variant.name == self.settings.control else variant.method.role,
            "style": self._catalogue.style(variant.entry),
        }

    def _classifier(self, variant: Variant) -> Classifier:
        key = self._key(variant, _CLASSIFY)
        return Classifier(name=variant.name, entry=variant.entry, key=key, recipe=variant.recipe)

    def _key(self, variant: Variant, protocol: str, budget: str | None = None) -> str:
        code = [_MEASURING, protocol, *self._catalogue.code(variant.specs)]
        code += [_TUNE] * (len(variant.candidates) > 1)
        return digest([protocol, budget, variant.recipe, code_digest(code)])


def _fits(
    variants: list[Variant], task: Task, classifiers: list[Variant]
) -> Iterator[tuple[Variant, list[Variant]]]:
    """Yield each fit with the classifiers that score it: a wrapper has a fit for each."""
    for variant in variants:
        if variant.is_wrapper and task.is_evaluated and classifiers:
            yield from ((variant.with_model(one), [one]) for one in classifiers)
        else:
            yield variant, classifiers if task.is_evaluated else []
