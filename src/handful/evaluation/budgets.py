"""The search for the smallest budget that is accurate enough."""

from collections.abc import Callable

import numpy as np

from handful.core.errors import InputError
from handful.core.types import Indices
from handful.evaluation.cost import is_correct, recalls
from handful.evaluation.splits import held_out_rows
from handful.evaluation.trial import Trial


def smallest_budget(trial: Trial, points: float, choose: Callable[[Trial, int], Indices]) -> int:
    """Find the fewest per class that lose at most `points`, on folds of the training rows alone.

    Both accuracy and balanced accuracy must hold, and no class may lose over half its recall.
    The search doubles, then bisects, so it assumes that more is seldom worse.
    """
    folds = [trial.within(*rows) for rows in held_out_rows(trial.y, trial.groups, trial.seed)]
    if not folds:
        raise InputError("`within` needs enough samples, or groups, to hold some out.")
    truth = np.concatenate([fold.y_test for fold in folds])
    reference = np.concatenate([is_correct(fold, slice(None)) for fold in folds])

    def is_enough(budget: int) -> bool:
        correct = np.concatenate([is_correct(fold, choose(fold, budget)) for fold in folds])
        ours, theirs = recalls(truth, correct), recalls(truth, reference)
        loss = max(reference.mean() - correct.mean(), theirs.mean() - ours.mean())
        return bool(100 * loss <= points + 1e-9 and (ours >= theirs / 2).all())

    largest, too_few, enough = int(np.bincount(trial.y).max()), 0, 1
    while enough < largest and not is_enough(enough):
        too_few, enough = enough, min(2 * enough, largest)
    while enough - too_few > max(1, enough // 20):
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    return enough
