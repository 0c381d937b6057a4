"""The protocols of the dictionary and metric studies."""

from typing import Any

import numpy as np

from handful.core.linear import plane, spaced
from handful.studies.classification import classify
from handful.studies.trial import Outcome, Trial

_KEPT_COMPONENTS = 200
_MAP_POINTS = 600


def learn(classifier: Any, trial: Trial) -> Outcome:
    """Classify; keep any learned components, and what the granularities of a metric did."""
    outcome = classify(classifier, trial)
    if hasattr(classifier, "components_"):
        outcome.arrays["components"] = classifier.components_[:_KEPT_COMPONENTS]
    if hasattr(classifier, "predict_each"):
        accuracies = (classifier.predict_each(trial.X_test) == trial.y_test[:, None]).mean(axis=0)
        for place, size in enumerate(np.ravel(classifier.granularities)):
            before, after = classifier.margins_[place]
            outcome.details.append(
                {
                    "detail": "granularity",
                    "granularity": size,
                    "accuracy": accuracies[place],
                    "weight": classifier.weights_[place],
                    "margin_before": before,
                    "margin_after": after,
                }
            )
    return outcome


def represent(transformer: Any, trial: Trial) -> Outcome:
    """Learn, then leave both sets in the learned space for the classifiers to judge."""
    if hasattr(transformer, "predict"):
        outcome = learn(transformer, trial)
    else:
        with (outcome := Outcome()).timing():
            transformer.fit(trial.X, trial.y)
    train, test = (np.asarray(transformer.transform(X)) for X in (trial.X, trial.X_test))
    shown = spaced(np.arange(len(train)), _MAP_POINTS)
    outcome.arrays |= {
        "X_train": train,
        "X_test": test,
        "map_rows": shown,
        "map_before": plane(trial.X[shown]),
        "map_after": plane(train[shown]),
    }
    return outcome
