"""The protocols of the propagation study. The budget is the number of labels per class."""

from copy import deepcopy
from typing import Any

import numpy as np
from sklearn.base import clone

from handful.core.budget import class_quotas
from handful.core.checks import class_members
from handful.core.clock import cpu_seconds
from handful.core.errors import NotApplicableError
from handful.core.types import Indices
from handful.evaluation.classification import scores
from handful.evaluation.trial import Outcome, Trial

_ARRIVALS = 300
_CHECKPOINTS = 6


def propagate(learner: Any, trial: Trial) -> Outcome:
    """Spread a few labels over the training rows (the pool), then predict the unseen test rows."""
    return _spread(learner, trial, _drawn(trial))


def label_chosen(learner: Any, trial: Trial) -> Outcome:
    """The same, with as many labels on the samples that the learner asks for."""
    count = len(_drawn(trial))
    with (choice := Outcome()).timing("choice_seconds"):
        labelled = learner.choose(trial.X, count)
    trial.require_budget(len(labelled))
    outcome = _spread(learner, trial, labelled)
    outcome.measures |= choice.measures
    return outcome


def learn_online(learner: Any, trial: Trial) -> Outcome:
    """Predict each arrival, then learn from it: in one stream with its label, in one without.

    Up to half of the test rows arrive. At checkpoints the updated model and one that is trained
    from nothing are timed, and scored on the other test rows.
    """
    order = np.random.RandomState(trial.seed).permutation(len(trial.X_test))
    arrivals, held_out = np.split(order, [min(_ARRIVALS, len(order) // 2)])
    if len(arrivals) == 0:
        raise NotApplicableError("The online experiment needs at least two test rows.")
    given, outcome = _masked(trial, _drawn(trial)), Outcome()
    with outcome.timing():
        learner.fit(trial.X, given)

    def accuracy(model: Any) -> float:
        return float(np.mean(model.predict(trial.X_test[held_out]) == trial.y_test[held_out]))

    for stream in ("labelled", "unlabelled"):
        model, is_correct, seen = deepcopy(learner), [], 0
        labels = trial.y_test[arrivals] if stream == "labelled" else np.full(len(arrivals), -1)
        for batch in np.array_split(arrivals, min(_CHECKPOINTS, len(arrivals))):
            updating = 0.0
            for row in batch:
                is_correct.append(model.predict(trial.X_test[[row]])[0] == trial.y_test[row])
                start = cpu_seconds()
                model.partial_fit(trial.X_test[[row]], labels[[seen]])
                updating, seen = updating + cpu_seconds() - start, seen + 1
            X, y = (
                np.vstack([trial.X, trial.X_test[arrivals[:seen]]]),
                np.append(given, labels[:seen]),
            )
            start = cpu_seconds()
            retrained = clone(learner).fit(X, y)
            outcome.details.append(
                {
                    "detail": stream,
                    "arrivals": seen,
                    "retraining_seconds": cpu_seconds() - start,
                    "update_seconds": updating / len(batch),
                    "stream_accuracy": np.mean(is_correct),
                    "accuracy": accuracy(model),
                    "retrained_accuracy": accuracy(retrained),
                }
            )
    outcome.measures["accuracy"] = accuracy(learner)
    return outcome


def _drawn(trial: Trial) -> Indices:
    """Draw the rows to label: the same for every method, and nested across budgets."""
    rng, members = np.random.RandomState(trial.seed), class_members(trial.y)
    counts = class_quotas(trial.budget, None, np.bincount(trial.y))
    return np.concatenate([rng.permutation(r)[:k] for r, k in zip(members, counts, strict=True)])


def _masked(trial: Trial, labelled: Indices) -> Indices:
    return np.where(np.isin(np.arange(len(trial.y)), labelled), trial.y, -1)


def _spread(learner: Any, trial: Trial, labelled: Indices) -> Outcome:
    given, outcome = _masked(trial, labelled), Outcome()
    with outcome.timing():
        spread = learner.fit(trial.X, given).transduction_
    predictions = learner.predict(trial.X_test)
    # Samples whose label was corrupted have no truth to be scored against.
    scored = (given == -1) & (True if trial.is_outlier is None else ~trial.is_outlier)
    outcome.measures |= scores(trial.y_test, predictions) | {
        "pool_accuracy": float(np.mean(spread[scored] == trial.y[scored])),
        "kept": len(labelled),
        "classes_labelled": len(np.unique(trial.y[labelled])),
    }
    outcome.arrays |= {"labelled": labelled, "y_train": spread, "predictions": predictions}
    return outcome
