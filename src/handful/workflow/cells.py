"""Plans the jobs behind a study's table: data, splits, features, fits and evaluations."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from handful.core.errors import InputError
from handful.datasets.readers.folders import content_digest
from handful.workflow.catalogue import Catalogue, Variant, nested_specs
from handful.workflow.config import Benchmark, Config, Lineup, Split, StudyConfig
from handful.workflow.fingerprints import derive_seed
from handful.workflow.graph import Graph
from handful.workflow.studies import STUDIES, Task

_DEFAULT_SPLIT = Split(share=0.7, repeats=3)
_TASK_LISTS = [name for name in Lineup.model_fields if name != "classifiers"]
_READERS = [
    f"handful.datasets.readers.{name}.*" for name in ("arrays", "images", "tables", "video")
]


class CellPlanner:
    """A cell is one study, dataset, feature set and method."""

    def __init__(self, config: Config, graph: Graph) -> None:
        self._config, self._graph, self._catalogue = config, graph, Catalogue(config)
        self._datasets: dict[str, str] = {}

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
        judges = [v for name in lineup("classifiers") for v in self._catalogue.variants(name)]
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
                    for variant in self._catalogue.variants(entry):
                        stem = f"{study}/{benchmark.dataset}/{features}/{entry}"
                        columns = about | {"features": features, "task": name}
                        yield {
                            "columns": columns | self._columns(variant, settings),
                            "classifier_titles": {judge.name: judge.title for judge in judges},
                            **self._results(stem, task, trials, variant, sizes, judges),
                        }

    def credits(self, study: str) -> list[str]:
        """Return a line for each dataset's makers and terms, and each method's source."""
        settings: StudyConfig = getattr(self._config, study)
        names = [entry.dataset for entry in settings.datasets]
        names += [e.contamination.foreign for e in settings.datasets if _needs_foreign(e)]  # type: ignore[union-attr]
        sources = [self._catalogue.source(name) for name in names]
        lines = [f"{s.title}: {s.credit}. Terms: {s.terms}." for s in sources if s.credit]
        lineups = (settings, *settings.datasets)
        listed = (n for lineup in lineups for task in _TASK_LISTS for n in getattr(lineup, task))
        methods = [self._catalogue.method(name) for name in listed]
        lines += [f"{m.title}: {m.citation}." for m in methods if m.citation and m.title]
        return list(dict.fromkeys(lines))

    def _columns(self, variant: Variant, settings: StudyConfig) -> dict[str, Any]:
        return {
            "method": variant.name,
            "title": variant.title,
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
        judges: list[Variant],
    ) -> dict[str, str | None]:
        protocol = f"handful.studies.{task.protocol}"
        arguments = {
            "protocol": protocol,
            "method": variant.recipe,
            "budget_parameter": task.budget,
            "budgets": budgets if task.budget else [],
        }
        inputs = {"trials": trials}
        fit = self._graph.store("fit", stem, inputs, arguments, [protocol, *variant.code])
        if not (task.is_judged and judges):
            return {"fit": fit, "scores": None}
        # A list, because the key would not notice a change of order in a mapping.
        classifiers = {"classifiers": [(judge.name, judge.recipe) for judge in judges]}
        code = [path for judge in judges for path in judge.code]
        scores = self._graph.store("evaluate", stem, inputs | {"fits": fit}, classifiers, code)
        return {"fit": fit, "scores": scores}

    def _features(self, dataset: str, features: str, splits: str) -> str:
        steps = self._catalogue.feature_steps(features)
        code = [nested["import"] for step in steps for nested in nested_specs(step)]
        inputs = {"dataset": self._dataset(dataset), "splits": splits}
        # A step's `model` may be a folder of weights, which is as much an input as the data.
        models = [Path(str(step["params"]["model"])) for step in steps if "model" in step["params"]]
        content = [content_digest(model) for model in models if model.exists()]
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
        inputs, spoiling = {"dataset": self._dataset(benchmark.dataset)}, benchmark.contamination
        if spoiling and _needs_foreign(benchmark):
            inputs["foreign"] = self._dataset(spoiling.foreign)
        arguments = {
            "seed": derive_seed(self._config.seed, benchmark.dataset),
            "rule": split.model_dump(exclude_defaults=True),
            "train_sizes": benchmark.train_sizes,
            "kinds": spoiling.kinds if spoiling else [],
            "levels": spoiling.levels if spoiling else [],
        }
        return self._graph.store("split", benchmark.dataset, inputs, arguments)

    def _dataset(self, name: str) -> str:
        if name not in self._datasets:
            source = self._catalogue.source(name)
            paths = [path for path in (source.path, source.test) if path]
            for path in paths:
                if not Path(path).exists():
                    raise InputError(f"datasets.{name}: {path} does not exist.")
            inputs, is_general = {}, source.reader.endswith(".any.read")
            if source.files and not paths:
                origin = self._catalogue.origin(name)
                files = {"dataset": origin, "files": [file.model_dump() for file in source.files]}
                inputs["folder"] = self._graph.store("download", origin, {}, files)
                paths = [file.name for file in source.files]
            if is_general and not paths:
                raise InputError(f"datasets.{name} needs `path`, `files` or `reader`.")
            content = None if inputs else [content_digest(Path(path)) for path in paths]
            code = [source.reader, *(_READERS if is_general else [])]
            self._datasets[name] = self._graph.store(
                "read", name, inputs, source.reading | {"paths": paths}, code, content
            )
        return self._datasets[name]


def _needs_foreign(benchmark: Benchmark) -> bool:
    kinds = benchmark.contamination.kinds if benchmark.contamination else []
    return "foreign" in kinds or "occlusion" in kinds
