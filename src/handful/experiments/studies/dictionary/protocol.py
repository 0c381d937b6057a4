"""The protocols of the dictionary study, on which the metric study builds."""

from typing import Any

import numpy as np

from handful.evaluation.classification import classify
from handful.evaluation.trial import Outcome, Trial

_KEPT_COMPONENTS = 200


def learn(classifier: Any, trial: Trial) -> Outcome:
    """Classify, and keep any learned components."""
    outcome = classify(classifier, trial)
    if hasattr(classifier, "components_"):
        outcome.arrays["components"] = classifier.components_[:_KEPT_COMPONENTS]
    return outcome


def represent(transformer: Any, trial: Trial) -> Outcome:
    """Learn, then leave both sets in the learned space for the classifiers."""
    if hasattr(transformer, "predict"):
        outcome = learn(transformer, trial)
    else:
        with (outcome := Outcome()).timing():
            transformer.fit(trial.X, trial.y)
    outcome.arrays["X_train"] = np.asarray(transformer.transform(trial.X))
    outcome.arrays["X_test"] = np.asarray(transformer.transform(trial.X_test))
    return outcome
