"""Trains each classifier on what a method left of every trial, and scores it on the test set."""

from functools import lru_cache, partial
from itertools import product
from pathlib import Path
from typing import Any

from handful.evaluation.classification import classify
from handful.evaluation.trial import Outcome, Trial, evaluated_trial
from handful.experiments.workflow.guard import run_guarded
from handful.experiments.workflow.jobs.methods import run_method, versions
from handful.experiments.workflow.jobs.stored import load_trial
from handful.experiments.workflow.storage import load_result, save_result


def evaluate(
    output: Path,
    *,
    trials: str,
    fits: str,
    classifiers: list[tuple[str, dict[str, Any]]],
    time_limit: float,
) -> None:
    fitted, recipes = load_result(fits), dict(classifiers)
    trial_at = lru_cache(maxsize=1)(partial(load_trial, load_result(trials)))

    @lru_cache(maxsize=1)
    def left_by(index: int) -> Trial:
        return evaluated_trial(trial_at(fitted.records[index]["trial"]), fitted.arrays(index))

    def attempt(index: int, classifier: str) -> Outcome:
        return run_method(classify, recipes[classifier], left_by(index), {})

    indices = [index for index, record in enumerate(fitted.records) if record["status"] == "ok"]
    cases = list(product(indices, recipes))
    outcomes = run_guarded([partial(attempt, *case) for case in cases], time_limit)
    entries = (
        ({"fit_record": index, "classifier": classifier, **outcome.measures}, outcome.arrays)
        for outcome, (index, classifier) in zip(outcomes, cases, strict=True)
    )
    about = {"fits": fits, "classifiers": recipes, "versions": versions()}
    save_result(output, fitted.about | about, entries)
