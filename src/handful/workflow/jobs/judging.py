"""Trains each classifier on what a method left of every trial, and scores it on the test set."""

from functools import lru_cache, partial
from itertools import product
from pathlib import Path
from typing import Any

from handful.studies.classification import classify
from handful.studies.trial import Outcome, Trial, judged_trial
from handful.workflow.guard import run_guarded
from handful.workflow.jobs.methods import run_method, versions
from handful.workflow.jobs.stored import load_trial
from handful.workflow.storage import load_result, save_result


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
    def judged(place: int) -> Trial:
        return judged_trial(trial_at(fitted.records[place]["trial"]), fitted.arrays(place))

    def attempt(place: int, classifier: str) -> Outcome:
        return run_method(classify, recipes[classifier], judged(place), {})

    places = [place for place, record in enumerate(fitted.records) if record["status"] == "ok"]
    cases = list(product(places, recipes))
    outcomes = run_guarded([partial(attempt, *case) for case in cases], time_limit)
    entries = (
        ({"fit_record": place, "classifier": classifier, **outcome.measures}, outcome.arrays)
        for outcome, (place, classifier) in zip(outcomes, cases, strict=True)
    )
    about = {"fits": fits, "classifiers": recipes, "versions": versions()}
    save_result(output, fitted.about | about, entries)
