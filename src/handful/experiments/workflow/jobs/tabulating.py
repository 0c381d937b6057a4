"""Gathers a study's cells into its tidy table."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from handful.experiments.reporting.schema import FIT_KEYS, SCORES
from handful.experiments.workflow.storage import load_result
from handful.rendering.spreadsheets import write_csv

_FIRST = [
    *("dataset", "features", "method", "budget", "split", "classifier"),
    *(*SCORES, "kept", "seconds", "status", "reason"),
]
_LAST = ["fit_file", "fit_record", "scores_file", "scores_record"]
_INTERNAL = ("trial", "seed", "details")


def tabulate(table: Path, details: Path | None = None, *, cells: list[dict[str, Any]]) -> None:
    rows: list[dict[str, Any]] = []
    finer: list[dict[str, Any]] = []
    for cell in cells:
        if cell.get("missing"):
            reason = {"status": "missing", "reason": "Its job has not finished."}
            rows.append(cell["columns"] | reason | {"fit_file": cell["fit"]})
            continue
        scores = _scores_by_fit(cell)
        for index, record in enumerate(load_result(cell["fit"]).records):
            row = cell["columns"] | {k: v for k, v in record.items() if k not in _INTERNAL}
            row |= {"fit_file": cell["fit"], "fit_record": index}
            rows += _rows(row, scores[index])
            keys = {name: row[name] for name in FIT_KEYS if name in row}
            finer += [keys | detail for detail in record["details"]]

    frame = pd.DataFrame(rows, dtype=object)
    middle = [name for name in frame if name not in _FIRST + _LAST]
    write_csv(frame.reindex(columns=_FIRST + middle + _LAST), table)
    if details is not None:
        write_csv(
            pd.DataFrame(finer, dtype=object) if finer else pd.DataFrame(columns=["detail"]),
            details,
        )


def _scores_by_fit(cell: dict[str, Any]) -> dict[int, list[dict[str, Any]]]:
    by_fit = defaultdict(list)
    for index, record in enumerate(load_result(cell["scores"]).records if cell["scores"] else []):
        title = cell["classifier_titles"][record["classifier"]]
        origin = {"classifier_title": title, "scores_file": cell["scores"], "scores_record": index}
        by_fit[record["fit_record"]].append(record | origin)
    return by_fit


def _rows(fit: dict[str, Any], scores: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    if "accuracy" in fit:
        yield fit | {"classifier": "own", "classifier_title": "Own"}
    elif not scores:
        yield fit
    shared = {k: v for k, v in fit.items() if k not in SCORES}
    for score in scores:
        yield (
            shared
            | score
            | {
                "seconds": fit.get("seconds"),
                "tuning_seconds": fit.get("tuning_seconds"),
                "tuned": fit.get("tuned"),
                "classifier_tuned": score.get("tuned"),
                "converged": fit["converged"] and score.get("converged"),
                "warnings": f"{fit['warnings']} {score.get('warnings', '')}".strip(),
            }
        )
