"""Plans the jobs behind a study's table: data, splits, features, fits and evaluations."""

import json
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from handful.catalogue.lookup import Catalogue
from handful.catalogue.variants import Variant
from handful.core.errors import InputError
from handful.datasets.readers.folders import content_digest
from handful.experiments.studies.registry import STUDIES
from handful.experiments.studies.study import Task
from handful.experiments.workflow.config import Benchmark, Config, Lineup, Split, StudyConfig
from handful.experiments.workflow.fingerprints import derive_seed
from handful.experiments.workflow.graph import Graph
from handful.experiments.workflow.readings import Readings

_DEFAULT_SPLIT = Split(share=0.7, repeats=3)
_TASK_LISTS = [name for name in Lineup.model_fields if name != "classifiers"]
_CORRUPTION = "handful.datasets.corruption.corrupt_images"


class CellPlanner:
    """A cell is one study, dataset, feature set and method."""

    def __init__(self, config: Config, catalogue: Catalogue, graph: Graph) -> None:
        self._config, self._graph, self._catalogue = config, graph, catalogue
        self.readings = Readings(catalogue, graph)
        self._content_digest = cache(content_digest)

    def cells(self, study: str) -> list[dict[str, Any]]:
        """Add a study's jobs to the graph, and describe each cell for its table."""
        settings: StudyConfig = getattr(self._config, study)
        if not settings.datasets:
            raise InputError(f"{study}.datasets is empty.")
        if settings.control:
            self._catalogue.method(settings.control)
        for lineup in (settings, *settings.datasets):
            for name in _TASK_LISTS:
                if getattr(lineup, name) and name not in STUDIES[study].tasks:
                    raise InputError(f"The {study} study has no use for `{name}`.")
        names = [benchmark.name or benchmark.dataset for benchmark in settings.datasets]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise InputError(f"{study} lists {repeated[0]} twice. Give each entry its own `name`.")
        return [cell for entry in settings.datasets for cell in self._cells(study, settings, entry)]

    def _cells(
        self, study: str, settings: StudyConfig, benchmark: Benchmark
    ) -> Iterator[dict[str, Any]]:
        def lineup(name: str) -> list[str]:
            return getattr(benchmark if name in benchmark.model_fields_set else settings, name)

        source, splits = self._catalogue.source(benchmark.dataset), self._splits(study, benchmark)
        is_number = self.readings[benchmark.dataset].target == "number"
        if is_number and (benchmark.contamination or not STUDIES[study].takes_numbers):
            raise InputError(
                f"{study}: {benchmark.dataset} has a numeric target, which only the selection "
                "study takes, without contamination. If its numbers name classes, give it "
                "options: {target: classes}."
            )
        variants = partial(self._catalogue.variants, is_number=is_number)
        classifiers = [v for name in lineup("classifiers") for v in variants(name)]
        is_read = all(self.readings[name].is_done for name in _datasets_of(benchmark))
        budgets = sorted(set(benchmark.budgets))
        about = {
            "dataset": benchmark.name or benchmark.dataset,
            "dataset_title": benchmark.title or benchmark.name or source.title or benchmark.dataset,
            "source": benchmark.dataset,
            "suite": benchmark.suite,
            "shaped_defaults": source.shaped_defaults,
            "headline_budget": benchmark.headline
            or (budgets[len(budgets) // 2] if budgets else None),
        }
        for features in dict.fromkeys(benchmark.features):
            trials = self._features(benchmark.dataset, features, splits)
            for name, task in STUDIES[study].tasks.items():
                entries = lineup(name) + (benchmark.also if name == "methods" else [])
                if entries and task.budget in ("budget", "trial") and not budgets:
                    raise InputError(f"{study}: {about['dataset']} needs `budgets`.")
                sizes = [about["headline_budget"]] if task.only_headline else budgets
                for entry in dict.fromkeys([*entries, *task.always] if entries else []):
                    for variant, scorers in _fits(variants(entry), task, classifiers):
                        stem = f"{study}/{benchmark.dataset}/{features}/{entry}"
                        columns = about | {"features": features, "task": name}
                        yield {
                            "columns": columns | self._columns(variant, settings, task),
                            "missing": not is_read,
                            "classifier_titles": {one.name: one.title for one in scorers},
                            **self._results(stem, task, trials, variant, sizes, scorers),
                        }

    def datasets(self, study: str) -> list[str]:
        """Name every dataset that a study reads."""
        benchmarks = getattr(self._config, study).datasets
        return list(dict.fromkeys(name for one in benchmarks for name in _datasets_of(one)))

    def credits(self, study: str) -> list[str]:
        """Return a line for each dataset's makers and terms, and each method's source."""
        settings: StudyConfig = getattr(self._config, study)
        sources = [self._catalogue.source(name) for name in self.datasets(study)]
        lines = [f"{s.title}: {s.credit}. Terms: {s.terms}." for s in sources if s.credit]
        lineups = (settings, *settings.datasets)
        listed = (n for lineup in lineups for task in _TASK_LISTS for n in getattr(lineup, task))
        methods = [self._catalogue.method(name) for name in listed]
        lines += [f"{m.title}: {m.citation}." for m in methods if m.citation and m.title]
        return list(dict.fromkeys(lines))

    def _columns(self, variant: Variant, settings: StudyConfig, task: Task) -> dict[str, Any]:
        is_wrapper = variant.is_wrapper and task.is_evaluated
        return {
            "method": variant.name,
            "title": f"{variant.title} (wrapper)" if is_wrapper else variant.title,
            **({"wrapper": True} if is_wrapper else {}),
            "sweep": json.dumps(variant.sweep) if variant.sweep else "",
            "role": "control" if variant.name == settings.control else variant.method.role,
            "style": self._catalogue.style(variant.entry),
        }

    def _results(
        self,
        stem: str,
        task: Task,
        trials: str,
        variant: Variant,
        budgets: list[Any],
        classifiers: list[Variant],
    ) -> dict[str, str | None]:
        protocol = f"handful.experiments.studies.{task.protocol}"
        arguments = {
            "protocol": protocol,
            "method": variant.recipe,
            "budget_parameter": task.budget,
            "budgets": budgets if task.budget else [],
        }
        inputs = {"trials": trials}
        fit = self._graph.store(
            "fit", stem, inputs, arguments, [protocol, *self._catalogue.code(variant.specs)]
        )
        if not (task.is_evaluated and classifiers):
            return {"fit": fit, "scores": None}
        # A list, because the key would not notice a change of order in a mapping.
        recipes = {"classifiers": [(one.name, one.recipe) for one in classifiers]}
        code = self._catalogue.code(spec for one in classifiers for spec in one.specs)
        scores = self._graph.store("evaluate", stem, inputs | {"fits": fit}, recipes, code)
        return {"fit": fit, "scores": scores}

    def _features(self, dataset: str, features: str, splits: str) -> str:
        reading = self.readings[dataset]
        steps = self._catalogue.feature_steps(features, reading.default_features)
        inputs, code = {"dataset": reading.dataset, "splits": splits}, self._catalogue.code(steps)
        # A step's `model` may be a folder of weights, which is as much an input as the data.
        models = [Path(str(step["params"]["model"])) for step in steps if "model" in step["params"]]
        content = [self._content_digest(model) for model in models if model.exists()]
        stem = f"{dataset}/{features}"
        return self._graph.store("features", stem, inputs, {"steps": steps}, code, content)

    def _splits(self, study: str, benchmark: Benchmark) -> str:
        needs_test_set = STUDIES[study].needs_test_set
        split = benchmark.split or (_DEFAULT_SPLIT if needs_test_set else Split())
        if needs_test_set and not split.has_test_set:
            raise InputError(
                f"{study}: the split of {benchmark.dataset} needs one of "
                "per_class, share, folds and standard."
            )
        inputs, contamination = (
            {"dataset": self.readings[benchmark.dataset].dataset},
            benchmark.contamination,
        )
        for foreign in _datasets_of(benchmark)[1:]:
            inputs["foreign"] = self.readings[foreign].dataset
        arguments = {
            "seed": derive_seed(self._config.seed, benchmark.dataset),
            "rule": split.model_dump(exclude_defaults=True),
            "train_sizes": benchmark.train_sizes,
            "kinds": contamination.kinds if contamination else [],
            "levels": contamination.levels if contamination else [],
        }
        code = []
        if contamination and {"foreign", "pixels", "occlusion"} & set(contamination.kinds):
            # Passed by name, so that other splits do not depend on the image libraries.
            arguments["corruption"], code = _CORRUPTION, [_CORRUPTION]
        return self._graph.store("split", benchmark.dataset, inputs, arguments, code)


def _fits(
    variants: list[Variant], task: Task, classifiers: list[Variant]
) -> Iterator[tuple[Variant, list[Variant]]]:
    """Yield each fit with the classifiers that score it: a wrapper has a fit for each."""
    for variant in variants:
        if variant.is_wrapper and task.is_evaluated and classifiers:
            yield from ((variant.with_model(one), [one]) for one in classifiers)
        else:
            yield variant, classifiers


def _datasets_of(benchmark: Benchmark) -> list[str]:
    """The benchmark's dataset, then any that its foreign images come from."""
    contamination = benchmark.contamination
    if contamination and {"foreign", "occlusion"} & set(contamination.kinds):
        return [benchmark.dataset, contamination.foreign]
    return [benchmark.dataset]
