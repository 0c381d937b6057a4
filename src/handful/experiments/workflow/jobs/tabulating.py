"""Gathers a study's measurements into its tidy table."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from handful.core.files import write_text
from handful.experiments.reporting.schema import FIT_KEYS, SCORES
from handful.experiments.workflow.measurements import Fit, fits_of, scores_of, state_of
from handful.experiments.workflow.storage import load_result
from handful.experiments.workflow.worklists import Table
from handful.rendering.spreadsheets import write_csv

_FIRST = [
    *("dataset", "features", "method", "budget", "split", "classifier"),
    *(*SCORES, "kept", "seconds", "status", "reason"),
]
_LAST = ["classifier_converged", "fit_file", "fit_record", "scores_file", "scores_record"]
_INTERNAL = ("trial", "seed", "details", "traceback")
# A fit has these too, and keeps the plain names.
_OF_BOTH = ("seconds", "converged", "warnings", "tuned")
_MISSING = {"status": "missing", "reason": "Its job has not finished."}


def tabulate(work: Table, output: Path) -> None:
    state = state_of([entry["cell"] for entry in work["entries"]])
    rows: list[dict[str, Any]] = []
    finer: list[dict[str, Any]] = []
    for entry in work["entries"]:
        for fit in fits_of(entry["cell"]):
            record = _record(fit.path)
            row = entry["columns"] | {"budget": fit.budget} | _shown(record)
            row |= {"fit_file": str(fit.path), "fit_record": 0}
            rows += _rows(row, list(_scores(fit, entry["classifier_titles"])))
            keys = {name: row[name] for name in FIT_KEYS if name in row}
            finer += [keys | detail for detail in record.get("details", ())]

    if work["details"]:
        details = pd.DataFrame(finer, dtype=object) if finer else pd.DataFrame(columns=["detail"])
        write_csv(details, Path(work["details"]))
    frame = pd.DataFrame(rows, dtype=object)
    middle = [name for name in frame if name not in _FIRST + _LAST]
    write_csv(frame.reindex(columns=_FIRST + middle + _LAST), output)
    write_text(Path(work["receipt"]), state)


def _record(path: Path) -> dict[str, Any]:
    return load_result(path).records[0] if path.exists() else _MISSING


def _shown(record: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if name not in _INTERNAL}


def _scores(fit: Fit, titles: dict[str, str]) -> Iterator[dict[str, Any]]:
    for score in scores_of(fit):
        record, name = _shown(_record(score.path)), score.classifier["name"]
        yield {
            **{k: v for k, v in record.items() if not k.endswith(_OF_BOTH)},
            **{f"classifier_{k}": record.get(k) for k in _OF_BOTH},
            **{"classifier": name, "classifier_title": titles[name]},
            **{"scores_file": str(score.path), "scores_record": 0},
        }


def _rows(fit: dict[str, Any], scores: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    if "accuracy" in fit:
        yield fit | {"classifier": "own", "classifier_title": "Own"}
    elif not scores:
        yield fit
    shared = {"tuning_seconds": None, "tuned": None} | fit
    for score in scores:
        yield {k: v for k, v in shared.items() if k not in SCORES} | score
