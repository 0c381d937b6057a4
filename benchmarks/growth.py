"""How the three functions grow with rows and classes, and the commands on a million rows."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import handful
from benchmarks import data
from benchmarks.doors import HANDFUL
from benchmarks.measuring import ROOT, Row, command_use, isolated, peak_megabytes, timed
from handful.core.types import Array


def _annotate(X: Array, y: Array) -> Any:
    first = (np.flatnonzero(y == label)[:2] for label in np.unique(y))
    return handful.annotate(X, labels={int(row): str(y[row]) for row in np.concatenate([*first])})


_WORK: dict[str, Callable[[Array, Array], Any]] = {
    "select, 2 per class": partial(handful.select, per_class=2),
    "select, 10%": partial(handful.select, share=0.1),
    "select, 50%": partial(handful.select, share=0.5),
    "audit": lambda X, y: handful.audit(X, y).issues,
    "annotate, 2 labels per class": _annotate,
}


def _measure(work: str, n_rows: int, n_classes: int) -> dict[str, float]:
    X, y = data.classes(n_rows, 64, n_classes)
    handful.audit(X[:300])  # Most imports are not the work's.
    return {"seconds": timed(partial(_WORK[work], X, y))[0], "megabytes": peak_megabytes()}


def _growth(grows: str, sizes: list[tuple[int, int]]) -> Iterator[dict[str, Any]]:
    for work in _WORK:
        small, large = (isolated(partial(_measure, work, *size)) for size in sizes)
        measures = {
            f"{name}_{measure}": found[measure]
            for name, found in (("small", small), ("large", large))
            for measure in ("seconds", "megabytes")
        }
        yield {"grows": grows, "work": work} | measures


def more_rows() -> Iterator[dict[str, Any]]:
    return _growth("10,000 to 100,000 rows, in 10 classes", [(10_000, 10), (100_000, 10)])


def more_classes() -> Iterator[dict[str, Any]]:
    return _growth("100 to 1,000 classes, in 10,000 rows", [(10_000, 100), (10_000, 1000)])


def _on_a_million(name: str, *options: str) -> Iterator[Row]:
    def write(path: Path) -> dict[str, float]:
        X, y = data.classes(1_000_000, 384, 10)
        np.savez(path, X=X, y=y)
        return {"megabytes": X.nbytes / 1e6}

    with tempfile.TemporaryDirectory() as folder:
        size = isolated(partial(write, Path(folder, "a.npz")))["megabytes"]
        command = [*HANDFUL, name, "a.npz", *options, "--out", name]
        seconds, megabytes = command_use(command, ROOT, folder)
    note = f"{megabytes / size:.1f} times the input's {size:,.0f} MB"
    yield Row(f"handful {name}, 1,000,000 × 384", seconds, note=note, megabytes=megabytes)


def select_a_million() -> Iterator[Row]:
    return _on_a_million("select", "--per-class", "25")


def audit_a_million() -> Iterator[Row]:
    return _on_a_million("audit")
