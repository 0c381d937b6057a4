"""The protocol of the prototype study."""

from typing import Any

import numpy as np

from handful.evaluation.classification import classify
from handful.evaluation.trial import Outcome, Trial

_QUANTILES = {"q0": 0, "q25": 0.25, "q50": 0.5, "q75": 0.75, "q99": 0.99, "q100": 1}


def learn_prototypes(classifier: Any, trial: Trial) -> Outcome:
    """Classify; keep any prototypes, and the trace of any search for their number."""
    outcome = classify(classifier, trial)
    if hasattr(classifier, "prototypes_"):
        trial.require_budget(len(classifier.prototypes_))
        outcome.arrays["X_train"] = classifier.prototypes_
        outcome.arrays["y_train"] = classifier.prototype_labels_
        outcome.measures["kept"] = len(classifier.prototypes_)
        outcome.measures["size"] = np.bincount(classifier.prototype_labels_).max()
    if trace := getattr(classifier, "size_trace_", None):
        outcome.measures |= {
            "size": classifier.n_prototypes_,
            "chosen_by": classifier.size_chosen_by_,
        }
        for step in trace:
            # In window widths, so that one line is the tolerance of every class.
            spread = np.quantile(step["measures"] / step["widths"], list(_QUANTILES.values()))
            detail = {name: step[name] for name in ("size", "violations", "held_out_accuracy")}
            detail |= {"detail": "size", "tolerance": classifier.tolerance}
            outcome.details.append(detail | dict(zip(_QUANTILES, spread, strict=True)))
    return outcome
