"""The protocol of the selection and outlier studies."""

from typing import Any

import numpy as np

from handful.evaluation.trial import Outcome, Trial
from handful.methods.selection.picks import for_numbers, picks_of, run_selector


def select(selector: Any, trial: Trial) -> Outcome:
    """Choose among the training rows, or make prototypes of them, for the classifiers."""
    outcome, y = Outcome(), for_numbers(selector, trial.y) if trial.is_number else trial.y
    with outcome.timing():
        resampled = run_selector(selector, trial.X, y)
    is_real = hasattr(selector, "indices_") or hasattr(selector, "sample_indices_")
    if isinstance(resampled, tuple) and not is_real:
        trial.require_budget(len(resampled[0]))
        outcome.arrays["X_train"], outcome.arrays["y_train"] = map(np.asarray, resampled)
        outcome.measures |= {"kept": len(resampled[0]), "synthetic": True}
        return outcome

    picks = picks_of(selector, len(trial.X))
    trial.require_budget(len(picks))
    rejected = getattr(selector, "rejected_", {})
    outcome.measures |= {"kept": len(picks), "rejected": len(rejected), "synthetic": False}
    reported = {"model_fits": "n_fits_", "winner": "winner_"}  # By wrappers.
    outcome.measures |= {
        k: getattr(selector, a) for k, a in reported.items() if hasattr(selector, a)
    }
    outcome.arrays |= {
        "indices": picks,
        "rejected": np.array(list(rejected), dtype=np.intp),
        "reasons": np.array(list(rejected.values()), dtype=str),
    }
    if trial.is_outlier is not None and len(picks):
        outcome.measures["outlier_share"] = float(trial.is_outlier[picks].mean())
        outcome.measures["clean_rejected"] = int((~trial.is_outlier[list(rejected)]).sum())
    return outcome
