"""Gathers a study's measurements into its tidy table."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from handful.core.files import write_text
from handful.experiments.reporting.schema import FIT_KEYS, SCORES
from handful.experiments.workflow.jobs.settings import Setting, best_rows
from handful.experiments.workflow.measurements import Fit, fits_of, scores_of, state_of
from handful.experiments.workflow.report_worklists import Table
from handful.experiments.workflow.storage import load_result
from handful.rendering.spreadsheets import write_csv

_FIRST = [
    *("dataset", "features", "method", "budget", "split", "classifier"),
    *(*SCORES, "kept", "seconds", "status", "reason"),
]
_LAST = ["classifier_converged", "fit_file", "fit_record", "scores_file", "scores_record"]
_INTERNAL = ("trial", "seed", "details", "traceback")
# A fit has these too, and keeps the plain names.
_ALWAYS = ("seconds", "converged", "warnings", "tuned")
_OF_BOTH = (*_ALWAYS, "validation")
_MISSING = {"status": "missing", "reason": "Its job has not finished."}


def tabulate(work: Table, output: Path) -> None:
    state = state_of([entry["cell"] for entry in work["entries"]])
    cases: dict[object, list[Setting]] = defaultdict(list)
    finer: list[dict[str, Any]] = []
    for entry in work["entries"]:
        for fit in fits_of(entry["cell"]):
            record, titles = _record(fit.path), entry["classifier_titles"]
            row = entry["columns"] | {"budget": fit.budget} | _shown(record)
            row |= {"fit_file": str(fit.path), "fit_record": 0}
            own = list(_rows(row, list(_scores(fit, titles))))
            case = (*entry["columns"].values(), *titles, fit.split, fit.budget)
            cases[case].append(Setting(entry["choice"], own))
            keys = {name: row[name] for name in FIT_KEYS if name in row}
            finer += [keys | detail for detail in record.get("details", ())]

    rows = [row for settings in cases.values() for row in best_rows(settings)]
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
            **{f"classifier_{k}": record.get(k) for k in _OF_BOTH if k in record or k in _ALWAYS},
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
