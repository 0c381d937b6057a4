"""Scoring a classifier, or a regressor, on a trial's test set."""

from collections import Counter
from typing import Any

import numpy as np
from sklearn.base import is_classifier
from sklearn.metrics import r2_score

from handful.core.errors import NotApplicableError
from handful.core.types import Array
from handful.evaluation.trial import Outcome, Trial


def scores(truth: Array, predictions: Array) -> dict[str, float]:
    """Return accuracy, and balanced accuracy and macro-F1 over the classes that `truth` holds."""
    # scikit-learn's checks of the input take longer than scoring a small test set.
    labels, classes, sizes = np.unique(truth, return_inverse=True, return_counts=True)
    is_right = truth == predictions
    right = np.bincount(classes, weights=is_right)
    predicted = Counter(predictions.tolist())
    claimed = np.array([predicted[label] for label in labels.tolist()])
    return {
        "accuracy": float(np.mean(is_right)),
        "balanced_accuracy": float(np.mean(right / sizes)),
        "macro_f1": float(np.mean(2 * right / (sizes + claimed))),
    }


def classify(classifier: Any, trial: Trial) -> Outcome:
    """Fit, predict the test set, and keep the predictions."""
    if trial.is_number and is_classifier(classifier):
        raise NotApplicableError(f"{type(classifier).__name__} needs classes, not a number.")
    outcome = Outcome()
    if len(np.unique(trial.y)) == 1:  # Any classifier would say this, but an SVM refuses to.
        predictions = np.full(len(trial.y_test), trial.y[0])
    else:
        with outcome.timing():
            classifier.fit(trial.X, trial.y)
        predictions = np.asarray(classifier.predict(trial.X_test))
    if trial.is_number:
        outcome.measures["r2"] = float(r2_score(trial.y_test, predictions))
    else:
        outcome.measures |= scores(trial.y_test, predictions)
    outcome.arrays["predictions"] = predictions
    return outcome
