"""The protocol of outlier detection."""

from typing import Any

from sklearn.metrics import roc_auc_score

from handful.evaluation.trial import Outcome, Trial


def detect(detector: Any, trial: Trial) -> Outcome:
    """Measure how well `outlier_scores_` puts the injected outliers above the clean samples."""
    outcome = Outcome()
    with outcome.timing():
        detector.fit(trial.X, trial.y)
    outcome.arrays["outlier_scores"] = detector.outlier_scores_
    if trial.is_outlier is not None and trial.is_outlier.any():
        outcome.measures["auc"] = float(roc_auc_score(trial.is_outlier, detector.outlier_scores_))
    return outcome
