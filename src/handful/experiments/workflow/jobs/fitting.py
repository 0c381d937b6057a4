"""Makes the fits and the scores that a batch lacks, and stores each as it ends."""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import TypeVar

from handful.evaluation.trial import LEFT_FOR_CLASSIFIERS, OUT_OF_MEMORY, Outcome
from handful.experiments.workflow.measurements import Fit, Score, missing_fits, missing_scores
from handful.experiments.workflow.provenance import circumstances
from handful.experiments.workflow.resources import threads_per_worker
from handful.experiments.workflow.storage import arrays_digest, load_result, save_result
from handful.experiments.workflow.workers import Workers
from handful.experiments.workflow.worklists import Batch

Measurement = TypeVar("Measurement", Fit, Score)
# By name, so that only the workers pay for importing scikit-learn.
_MEASURING = "handful.experiments.workflow.jobs.measuring"


def fit(batch: Batch, *, time_limit: float, threads: int) -> None:
    missing = missing_fits(batch["cells"])
    with _workers(batch, time_limit, threads) as workers:
        # Only the method itself knows whether it takes a budget, or chooses its own size.
        questions = {
            one.cell["key"]: (one.cell["method"], one.cell["budget_parameter"])
            for one in missing
            if one.cell["budget_parameter"] not in (None, "trial")
        }
        answers = dict(workers.map(f"{_MEASURING}.find_parameter", questions.items()))
        calls, unbuilt = {}, []
        for one in missing:
            cell, answer = one.cell, answers.get(one.cell["key"])
            if answer and answer.measures["status"] != "ok":
                unbuilt.append((one, answer))
                continue
            parameter = answer and answer.measures["parameter"]
            one = one._replace(budget=None) if answer and not parameter else one
            arguments = (cell["protocol"], cell["method"], one.trial, parameter, one.budget)
            calls[one.path] = (one, arguments)
        # Trial by trial, which is then read once.
        in_order = sorted(calls.values(), key=lambda call: call[0].trial)
        _store_all(chain(unbuilt, workers.map(f"{_MEASURING}.fit", in_order)), _store_fit)


def evaluate(batch: Batch, *, time_limit: float, threads: int) -> None:
    missing = sorted(missing_scores(batch["cells"]), key=lambda score: score.fit.trial)
    calls = [(s, (s.classifier["recipe"], s.fit.trial, str(s.fit.path))) for s in missing]
    with _workers(batch, time_limit, threads) as workers:
        _store_all(workers.map(f"{_MEASURING}.score", calls), _store_score)


def _workers(batch: Batch, time_limit: float, threads: int) -> Workers:
    each = min(threads, threads_per_worker(batch))
    return Workers(time_limit, threads // each, each)


def _store_all(
    outcomes: Iterable[tuple[Measurement, Outcome]], store: Callable[[Measurement, Outcome], None]
) -> None:
    """Lack of memory fails the job, so that a cluster retries it; but only after all the rest."""
    starved: set[Path] = set()
    for measurement, outcome in outcomes:
        status, reason = outcome.measures["status"], outcome.measures.get("reason", "")
        print(f"{measurement.path}: {status}. {reason}".strip(), flush=True)
        if status == OUT_OF_MEMORY:
            starved.add(measurement.path.parent)
        else:
            store(measurement, outcome)
    if starved:
        raise MemoryError(
            f"There was too little memory for {', '.join(sorted(map(str, starved)))}."
        )


def _store_fit(fit: Fit, outcome: Outcome) -> None:
    trial = load_result(fit.trial)
    left = arrays_digest({name: outcome.arrays.get(name) for name in LEFT_FOR_CLASSIFIERS})
    about = {"protocol": fit.cell["protocol"], "method": fit.cell["method"], "left": left}
    record = {"trial": 0, "budget": fit.budget, **trial.records[0], **outcome.measures}
    save_result(
        fit.path,
        trial.about | {"trials": fit.trial} | about | circumstances(),
        [(record | {"details": outcome.details}, outcome.arrays)],
    )


def _store_score(score: Score, outcome: Outcome) -> None:
    name, trial = score.classifier["name"], score.fit.trial
    about = {
        "trials": trial,
        "fits": score.fit.path,
        "classifiers": {name: score.classifier["recipe"]},
    }
    save_result(
        score.path,
        load_result(trial).about | about | circumstances(),
        [({"fit_record": 0, "classifier": name, **outcome.measures}, outcome.arrays)],
    )
