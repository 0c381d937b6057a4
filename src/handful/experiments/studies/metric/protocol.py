"""The protocols of the metric study."""

from typing import Any

import numpy as np

from handful.core.linear import plane, subsample
from handful.evaluation.trial import Outcome, Trial
from handful.experiments.studies.dictionary import protocol as representation

_MAP_POINTS = 600


def learn(classifier: Any, trial: Trial) -> Outcome:
    """Classify; of a vote among several metrics, also measure each."""
    outcome = representation.learn(classifier, trial)
    outcome.details += _granularities(classifier, trial)
    return outcome


def represent(transformer: Any, trial: Trial) -> Outcome:
    """Also leave both sets in the learned space, and maps of some samples before and after."""
    outcome = representation.represent(transformer, trial)
    outcome.details += _granularities(transformer, trial)
    shown = subsample(np.arange(len(trial.X)), _MAP_POINTS)
    outcome.arrays |= {
        "map_rows": shown,
        "map_before": plane(trial.X[shown]),
        "map_after": plane(outcome.arrays["X_train"][shown]),
    }
    return outcome


def _granularities(learner: Any, trial: Trial) -> list[dict[str, Any]]:
    if not hasattr(learner, "predict_each"):
        return []
    accuracies = (learner.predict_each(trial.X_test) == trial.y_test[:, None]).mean(axis=0)
    columns = np.ravel(learner.granularities), accuracies, learner.weights_, *learner.margins_.T
    names = "granularity", "accuracy", "weight", "margin_before", "margin_after"
    return [
        {"detail": "granularity", **dict(zip(names, values, strict=True))}
        for values in zip(*columns, strict=True)
    ]
