"""The protocol of the summaries study."""

from typing import Any

import numpy as np

from handful.core.neighbours import nearest
from handful.evaluation.trial import Outcome, Trial
from handful.methods.selection.picks import picks_of, run_selector


def summarise(selector: Any, trial: Trial) -> Outcome:
    """Choose without labels. In a video the labels are its shots, and only measure the result."""
    outcome = Outcome()
    with outcome.timing():
        run_selector(selector, trial.X, None)
    picks = outcome.arrays["indices"] = picks_of(selector, len(trial.X))
    trial.require_budget(len(picks), per_class=False)
    outcome.measures |= {
        "kept": len(picks),
        "mean_distance": float(np.sqrt(nearest(trial.X, trial.X[picks])[1]).mean()),
    }
    if trial.times is not None:
        shots = np.unique(trial.y)
        outcome.measures |= {"shots": len(shots), "shots_covered": len(np.unique(trial.y[picks]))}
        for rank, row in enumerate(picks.tolist(), start=1):
            frame = {"detail": "key frame", "rank": rank, "index": row, "time": trial.times[row]}
            outcome.details.append(frame | {"shot": trial.y[row]})
        for shot in shots:
            times = trial.times[trial.y == shot]
            outcome.details.append(
                {"detail": "shot", "shot": shot, "time": times[0], "end": times[-1]}
            )
    return outcome
