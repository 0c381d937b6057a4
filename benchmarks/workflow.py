"""Whole runs of the workflow, from an empty folder, beside release 0.1.0."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.measuring import ROOT, Row, command_use, released

_METHODS = ["margin", "dsmrs", "smrs", "kmedoids", "rrqr", "drop3"]
_DATASETS = ["iris_bundled", "wine_bundled", "breast_cancer"]


def _both(work: str, config: dict) -> Row:
    def seconds(top: Path) -> float:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "run.yaml").write_text(yaml.safe_dump(config))
            options = ["--snakefile", top / "Snakefile", "--cores", "2", "--configfile", "run.yaml"]
            return command_use([sys.executable, "-m", "snakemake", *options], top, folder)[0]

    if not any(released().rglob("*.nbi")):  # Its first run has to compile.
        seconds(released())
    return Row(work, seconds(ROOT), "Handful 0.1.0", seconds(released()))


def small_comparison() -> Iterator[Row]:
    datasets = [{"dataset": name, "budgets": [2, 5]} for name in _DATASETS]
    selection = {"methods": _METHODS, "datasets": datasets}
    work = "Six selectors and four classifiers on three small tables"
    yield _both(work, {"studies": ["selection"], "selection": selection})


def demo() -> Iterator[Row]:
    config = yaml.safe_load((released() / "config" / "config.yaml").read_text())
    yield _both("The seven studies of 0.1.0's default run", config)


ALL = [demo, small_comparison]
