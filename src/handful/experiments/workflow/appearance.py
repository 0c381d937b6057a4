"""Works out how the configuration wants each study shown."""

import csv
import gzip
from collections.abc import Iterable, Mapping
from typing import Any

from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError, unknown
from handful.experiments.reporting.schema import Look, tables_in
from handful.experiments.workflow.config import TASK_LISTS, Config, StudyConfig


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
        study: common | _changes(config, getattr(config, study), own.get(study, {}), catalogue)
        for study in studies
    }


def _changes(
    config: Config, settings: StudyConfig, own: Mapping[str, Any], catalogue: Catalogue
) -> Look:
    benchmarks = settings.datasets if "datasets" in own else []
    listed = {"datasets": [benchmark.label for benchmark in benchmarks]} if benchmarks else {}
    for key in (*TASK_LISTS, "classifiers"):
        if key in own:
            names = [name for lineup in (settings, *benchmarks) for name in getattr(lineup, key)]
            listed[key] = names + [n for one in benchmarks for n in one.also] * (key == "methods")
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
    controls = [getattr(config, study).control for study in studies] if config.tables else []
    if not any(names.values()) and set(controls) <= {None, *catalogue.method_names()}:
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
    for control in filter(None, controls):
        if control not in methods:
            raise unknown("method", control, sorted(methods))
    for name, colour in figures.colours.items():
        from matplotlib.colors import is_color_like  # Every start of Snakemake would pay for it.

        if not is_color_like(colour):
            raise InputError(
                f'figures.colours.{name}: {colour!r} is no colour. Give a name, or "#0072B2".'
            )


def _rows(table: str) -> Iterable[dict[str, str]]:
    with (gzip.open if table.endswith(".gz") else open)(table, "rt", encoding="utf-8-sig") as lines:
        yield from csv.DictReader(lines)
