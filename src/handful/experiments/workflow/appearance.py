"""Works out how the configuration wants each study shown."""

import csv
import gzip
from collections.abc import Iterable, Mapping
from typing import Any

from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError, unknown
from handful.experiments.reporting.schema import Look, tables_in
from handful.experiments.studies.registry import STUDIES
from handful.experiments.workflow.config import Benchmark, Config, StudyConfig


def looks_of(
    config: Config, studies: Iterable[str], catalogue: Catalogue, own: Mapping[str, Any]
) -> dict[str, Look]:
    """`own` is what the user's files say, without the defaults that they are laid over."""
    _check(config, studies, catalogue)
    common = Look(usual_colours=catalogue.colours(), **config.figures.model_dump(exclude_none=True))  # type: ignore[typeddict-item]
    if not config.tables:
        return dict.fromkeys(studies, common)
    # The tables were made by another configuration, whose choices this one may change.
    return {
        study: common | _changes(config, study, own.get(study, {}), catalogue) for study in studies
    }


def _changes(config: Config, study: str, own: Mapping[str, Any], catalogue: Catalogue) -> Look:
    settings: StudyConfig = getattr(config, study)
    benchmarks = settings.datasets if "datasets" in own else []

    def lists(benchmark: Benchmark | None) -> dict[str, list[str]]:
        stated = {key: getattr(settings, key) for key in own}
        if benchmark:
            stated |= {key: getattr(benchmark, key) for key in benchmark.model_fields_set}
        if "methods" in stated:
            stated["methods"] = [*stated["methods"], *stated.get("also", ())]
        always = {key: task.always for key, task in STUDIES[study].tasks.items()}
        keys = [key for key in (*always, "classifiers") if key in stated]
        return {key: stated[key] and [*stated[key], *always.get(key, ())] for key in keys}

    listed = {one.label: lists(one) for one in benchmarks} or {"": lists(None)}
    titles = {
        name: f"{entry.title} (wrapper)" if catalogue.method(name).is_wrapper else entry.title
        for name, entry in config.methods.items()
        if entry.title
    }
    titles |= {name: entry.title for name, entry in config.datasets.items() if entry.title}
    titles |= {one.label: one.title for one in benchmarks if one.title}
    look = Look(listed=listed, labels=titles | config.figures.labels)
    return (
        look | Look(control=settings.control) if own.get("control") and settings.control else look
    )


def _check(config: Config, studies: Iterable[str], catalogue: Catalogue) -> None:
    figures = config.figures
    names = {"methods": figures.methods or [], "labels": figures.labels, "colours": figures.colours}
    if not any(names.values()):
        return
    methods, datasets = set(catalogue.method_names()), set[str]()
    for study in studies:
        datasets |= {benchmark.label for benchmark in getattr(config, study).datasets}
        for row in _rows(tables_in(config.tables, study)[0]) if config.tables else ():
            methods |= {row[key].partition("[")[0] for key in ("method", "classifier")}
            datasets.add(row["dataset"])
    for key, asked in names.items():
        known = sorted(methods | datasets if key == "labels" else methods)
        for name in asked:
            if name not in known:
                raise InputError(f"figures.{key}: {unknown('name', name, known)}")
    for name, colour in figures.colours.items():
        from matplotlib.colors import is_color_like  # Every start of Snakemake would pay for it.

        if not is_color_like(colour):
            raise InputError(
                f'figures.colours.{name}: {colour!r} is no colour. Give a name, or "#0072B2".'
            )


def _rows(table: str) -> Iterable[dict[str, str]]:
    with (gzip.open if table.endswith(".gz") else open)(table, "rt", encoding="utf-8-sig") as lines:
        yield from csv.DictReader(lines)
