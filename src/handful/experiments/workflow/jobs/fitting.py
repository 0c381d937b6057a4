"""Fits one method on every trial of a dataset, at every budget."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from handful.catalogue.loading import build, load
from handful.core import budget as budgeting
from handful.evaluation.trial import Outcome
from handful.experiments.workflow.guard import run_guarded
from handful.experiments.workflow.jobs.methods import run_method, versions
from handful.experiments.workflow.jobs.stored import load_trial
from handful.experiments.workflow.storage import load_result, save_result

_WARM_UP_CLASSES = 3
_WARM_UP_ROWS = 15


def fit(
    output: Path,
    *,
    trials: str,
    protocol: str,
    method: dict[str, Any],
    budget_parameter: str | None,
    budgets: list[Any],
    time_limit: float,
) -> None:
    stored, run = load_result(trials), load(protocol)
    trial_at = lru_cache(maxsize=1)(partial(load_trial, stored))
    parameter = _parameter(method, budget_parameter)
    if parameter is None and budget_parameter != "trial":
        budgets = []  # The method chooses its own size.
    cases = list(product(range(len(stored.records)), budgets or [None]))

    def attempt(index: int, budget: Any) -> Outcome:
        settings = {parameter: budget} if parameter and budget is not None else {}
        return run_method(run, method, replace(trial_at(index), budget=budget), settings)

    def warm_up() -> Outcome:
        """Load the compiled code on a few rows, so that the first fit's time is like the rest."""
        trial = trial_at(0)
        classes = np.unique(trial.strata)[:_WARM_UP_CLASSES]
        rows = np.concatenate([np.flatnonzero(trial.strata == c)[:_WARM_UP_ROWS] for c in classes])
        first = {"candidates": method["candidates"][:1]}
        with suppress(Exception):
            settings = {parameter: 2} if parameter and budgets else {}
            run_method(run, first, replace(trial.within(rows, rows), budget=2), settings)
        return Outcome()

    _, *outcomes = run_guarded([warm_up, *(partial(attempt, *case) for case in cases)], time_limit)
    entries = (
        (
            {"trial": index, "budget": budget, **stored.records[index], **outcome.measures}
            | {"details": outcome.details},
            outcome.arrays,
        )
        for (index, budget), outcome in zip(cases, outcomes, strict=True)
    )
    about = {"trials": trials, "protocol": protocol, "method": method, "versions": versions()}
    save_result(output, stored.about | about, entries)


def _parameter(method: dict[str, Any], called: str | None) -> str | None:
    # A method that cannot be built fails in its guarded fit, where that is recorded.
    with suppress(Exception):
        if called not in (None, "trial"):
            return budgeting.budget_parameter(
                build(method["candidates"][0]["spec"], 0), str(called)
            )
    return None
