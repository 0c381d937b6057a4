"""Makes one measurement, in a worker. Whatever goes wrong in a method becomes its outcome."""

import json
import random
import sys
import traceback
import warnings
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from handful.catalogue.loading import Spec, build, load
from handful.core.budget import budget_parameter
from handful.core.errors import CircumstanceError, NotApplicableError
from handful.evaluation.trial import UNFINISHED, Outcome, Trial, evaluated_trial, validation_trial
from handful.experiments.workflow.storage import load_result

# Loaded by name, so that only the results that use them depend on their code.
_TUNE = "handful.evaluation.tuning.tune"
_CLASSIFY = "handful.evaluation.classification.classify"
_MAX_WARNINGS = 3


def find_parameter(recipe: Mapping[str, Any], called: str) -> Outcome:
    """Name, as the measure `parameter`, the one that a budget sets; None if it takes none."""
    spec = recipe["candidates"][0]["spec"]
    return _attempt(lambda: Outcome({"parameter": budget_parameter(build(spec, 0), called)}))


def fit(
    protocol: str, recipe: Mapping[str, Any], trial: str, parameter: str | None, budget: Any
) -> Outcome:
    settings = {parameter: budget} if parameter and budget is not None else {}
    own = replace(deepcopy(_trial(trial)), budget=budget)  # A method may change its input.
    return _attempt(partial(_run, protocol, recipe, own, settings))


def score(recipe: Mapping[str, Any], trial: str, fitted: Path) -> Outcome:
    fit, whole = load_result(fitted), _trial(trial)
    arrays = fit.arrays(0)
    if fit.about["trials"] != trial and "indices" not in arrays:
        return Outcome.failure("not applicable", "Synthetic samples have no other scaling.")
    left = deepcopy(evaluated_trial(whole, arrays))
    held_out = deepcopy(validation_trial(whole, arrays)) if _is_validated(recipe) else None
    return _attempt(partial(_run, _CLASSIFY, recipe, left, {}, held_out))


def _is_validated(recipe: Mapping[str, Any]) -> bool:
    return len(recipe["candidates"]) > 1 or "compares_picks" in recipe


@lru_cache(maxsize=1)
def _trial(path: str) -> Trial:
    stored = load_result(path)
    arrays: dict[str, Any] = stored.arrays(0)
    for name in ("X", "X_test"):
        arrays[name] = arrays[name].astype(np.float64, copy=False)
    return Trial(**arrays, seed=stored.records[0]["seed"])


def _run(
    protocol: str,
    recipe: Mapping[str, Any],
    trial: Trial,
    settings: Mapping[str, Any],
    held_out: Trial | None = None,
) -> Outcome:
    """Tune the method if it has several candidates. `settings` are the study's, as a budget is."""

    def make(spec: Spec) -> Any:
        estimator = build(spec, trial.seed)
        return estimator.set_params(**settings) if settings else estimator

    # A method that draws from these must not depend on what ran before it.
    np.random.seed(trial.seed)  # noqa: NPY002
    random.seed(trial.seed)
    run, candidates, tuning, best = load(protocol), recipe["candidates"], Outcome(), 0
    makers = [partial(make, candidate["spec"]) for candidate in candidates]
    if _is_validated(recipe):
        tune, judge = load(_TUNE), recipe["classifier"] and build(recipe["classifier"], trial.seed)
        # The warnings of candidates that lost, and of their judge, are not the method's.
        with tuning.timing("tuning_seconds"), warnings.catch_warnings(action="ignore"):
            best, tuning.measures["validation"] = tune(run, makers, trial, judge, held_out)
    if len(candidates) > 1:
        tuning.measures["tuned"] = json.dumps(candidates[best]["choice"])
    outcome = run(makers[best](), trial)
    outcome.measures |= tuning.measures
    return outcome


def _attempt(task: Callable[[], Outcome]) -> Outcome:
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            outcome = task()
    except (MemoryError, CircumstanceError) as error:
        return Outcome.failure(UNFINISHED, f"{type(error).__name__}: {error}")
    except NotApplicableError as error:
        return Outcome.failure("not applicable", str(error))
    except Exception as error:
        outcome = Outcome.failure("failed", f"{type(error).__name__}: {error}")
        outcome.measures["traceback"] = traceback.format_exc()
        print(outcome.measures["traceback"], file=sys.stderr)
        return outcome
    messages = list(dict.fromkeys(" ".join(str(warning.message).split()) for warning in caught))
    print(*messages, sep="\n", end="\n" if messages else "", file=sys.stderr)
    outcome.measures |= {
        "status": "ok",
        "converged": not any(issubclass(w.category, ConvergenceWarning) for w in caught),
        "warnings": " ".join(messages[:_MAX_WARNINGS]),
    }
    return outcome
