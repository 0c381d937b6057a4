"""Plans the cells of a benchmark: each method, at each point of its sweep, for each task."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product
from typing import Any

from handful.catalogue.lookup import Catalogue
from handful.catalogue.variants import FOR_EACH, Variant
from handful.core.errors import InputError
from handful.experiments.studies.registry import STUDIES
from handful.experiments.studies.study import Task
from handful.experiments.workflow.config import TASK_LISTS, Benchmark, StudyConfig
from handful.experiments.workflow.fingerprints import code_digest
from handful.experiments.workflow.hashing import digest
from handful.experiments.workflow.measurements import Cell, Classifier
from handful.experiments.workflow.report_worklists import Entry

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
            if lineup.scalings and not any(t.takes_scalings for t in STUDIES[study].tasks.values()):
                raise InputError(f"The {study} study has no use for `scalings`.")
            for name in lineup.headline_only:
                catalogue.method(name)
        names = [benchmark.label for benchmark in settings.datasets]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise InputError(f"{study} lists {repeated[0]} twice. Give each entry its own `name`.")

    def lineup(self, benchmark: Benchmark, name: str) -> list[str]:
        """Return a benchmark's own list of that name, or else the study's."""
        return getattr(benchmark if name in benchmark.model_fields_set else self.settings, name)

    def entries(
        self, benchmark: Benchmark, trials: Mapping[str, list[str]], *, is_number: bool
    ) -> Iterator[Entry]:
        """`trials` has those of the features that the classifiers see, then of each scaling."""
        lineup = partial(self.lineup, benchmark)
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
            for method in dict.fromkeys([*methods, *task.always] if methods else []):
                is_brief = budgets and (task.only_headline or method in lineup("headline_only"))
                sizes = [about["headline_budget"]] if is_brief else budgets
                where = about | {"features": next(iter(trials)), "task": name}
                for variant in variants(method):
                    yield from self._entries(variant, task, classifiers, trials, sizes, where)

    def _entries(
        self,
        variant: Variant,
        task: Task,
        classifiers: list[Variant],
        trials: Mapping[str, list[str]],
        budgets: list[Any],
        where: dict[str, Any],
    ) -> Iterator[Entry]:
        """Yield one for each setting, scaling and, of a wrapper, model."""
        if variant.method.tune_for == FOR_EACH and not (task.budget == "budget" and classifiers):
            raise InputError(
                f"{self.study}: {variant.entry} has `tune_for: each`, which is for selectors that "
                "classifiers judge."
            )
        # A wrapper chooses for what its model sees, and chance has no use for features.
        is_rescaled = task.takes_scalings and not (variant.is_wrapper or variant.method.role)
        scalings = list(trials) if is_rescaled and classifiers else [where["features"]]
        protocol = f"handful.experiments.studies.{task.protocol}"
        for scaling, (choice, setting) in product(scalings, variant.settings()):
            chosen = choice | ({"scaling": scaling} if scalings[1:] else {})
            for fitted, model in _fits(setting, task, classifiers):
                scorers = [model] if model and not task.crosses_models else classifiers
                scorers = scorers if task.is_evaluated else []
                cell = Cell(
                    folder=f"data/results/{where['source']}/{scaling}/{variant.entry}",
                    key=self._key(fitted, protocol, task.budget if budgets else None),
                    protocol=protocol,
                    method=fitted.recipe,
                    budget_parameter=task.budget,
                    budgets=budgets if task.budget else [],
                    trials=trials[scaling],
                    judged_on=trials[where["features"]],
                    classifiers=[self._classifier(one, bool(chosen)) for one in scorers],
                )
                yield Entry(
                    cell=cell,
                    choice=chosen,
                    columns=where | self._columns(variant, task, model),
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

    def _columns(self, variant: Variant, task: Task, model: Variant | None) -> dict[str, Any]:
        is_wrapper = variant.is_wrapper and task.is_evaluated
        columns = {
            "method": variant.name,
            "title": f"{variant.title} (wrapper)" if is_wrapper else variant.title,
            **({"wrapper": True} if is_wrapper else {}),
            **({"users_own": True} if self._catalogue.is_users(variant.specs) else {}),
            "sweep": json.dumps(variant.sweep) if variant.sweep else "",
            "role": "control" if variant.name == self.settings.control else variant.method.role,
            "style": self._catalogue.style(variant.entry),
        }
        if model and task.crosses_models:
            columns |= {"method": f"{variant.name}[for {model.name}]", "chosen_for": model.title}
        return columns

    def _classifier(self, variant: Variant, compares_picks: bool) -> Classifier:
        """To compare picks, it also scores them on the training rows that they leave out."""
        recipe = variant.recipe | ({"compares_picks": True} if compares_picks else {})
        key = self._key(variant, _CLASSIFY, recipe=recipe)
        return Classifier(name=variant.name, entry=variant.entry, key=key, recipe=recipe)

    def _key(
        self, variant: Variant, protocol: str, budget: str | None = None, recipe: Any = None
    ) -> str:
        recipe = recipe or variant.recipe
        code = [_MEASURING, protocol, *self._catalogue.code(variant.specs)]
        code += [_TUNE] * (len(variant.candidates) > 1 or "compares_picks" in recipe)
        return digest([protocol, budget, recipe, code_digest(code)])


def _fits(
    variant: Variant, task: Task, classifiers: list[Variant]
) -> list[tuple[Variant, Variant | None]]:
    """List its fits, each with the classifier that it is made for: a wrapper has one for each."""
    if variant.is_wrapper and task.is_evaluated and classifiers:
        return [(variant.with_model(one), one) for one in classifiers]
    return [(variant, None)]
