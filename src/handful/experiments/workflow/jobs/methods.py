"""Builds a method from its recipe, tunes it if it has several settings, and runs it once."""

import json
from collections.abc import Mapping
from functools import partial
from importlib import metadata
from platform import python_version
from typing import Any

from handful.catalogue.loading import Spec, build
from handful.evaluation.trial import Outcome, Protocol, Trial
from handful.evaluation.tuning import tune

_LIBRARIES = ("handful", "numpy", "scipy", "scikit-learn", "numba")


def run_method(
    protocol: Protocol, recipe: Mapping[str, Any], trial: Trial, settings: Mapping[str, Any]
) -> Outcome:
    """Run the protocol. `settings` are parameters that the study sets, such as the budget."""

    def make(spec: Spec) -> Any:
        estimator = build(spec, trial.seed)
        return estimator.set_params(**settings) if settings else estimator

    candidates, tuning, best = recipe["candidates"], Outcome(), 0
    makers = [partial(make, candidate["spec"]) for candidate in candidates]
    if len(candidates) > 1:
        with tuning.timing("tuning_seconds"):
            best = tune(protocol, makers, trial, build(recipe["classifier"], trial.seed))
        tuning.measures["tuned"] = json.dumps(candidates[best]["choice"])
    outcome = protocol(makers[best](), trial)
    outcome.measures |= tuning.measures
    return outcome


def versions() -> dict[str, str]:
    return {"python": python_version()} | {name: metadata.version(name) for name in _LIBRARIES}
