"""The plainest wrapper method, as the rival that has the same access to the model."""

from typing import Any

import numpy as np

from handful.core.budget import Budget
from handful.core.checks import check_count
from handful.core.duplicates import distinct_rows
from handful.core.threads import one_openmp_thread, single_threaded
from handful.core.types import Indices, Seed
from handful.methods.selection.base import Pool
from handful.methods.selection.samples import Samples
from handful.methods.selection.sampling import draw_at_random
from handful.methods.selection.tailored.base import ModelSelector
from handful.methods.selection.tailored.objective import Objective


class RMHC(ModelSelector):
    """Random mutation hill climbing (RMHC): swaps one pick at random, and keeps what scores higher.

    It starts from random picks, and swaps within a class, so that it keeps to the same budget as
    the other selectors.

    Parameters
    ----------
    model : str or estimator
        As for `TailoredSelector`.
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    scoring : str, callable, list or None
        As for `TailoredSelector`.
    random_state : int, RandomState or None
        Seeds the random draws, and a model that has no seed.
    n_fits : int
        How often the model is fitted. The default is the most that `TailoredSelector` takes.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class.
    n_fits_ : int
        How often the model was fitted.

    References
    ----------
    A common baseline. Our implementation, written from descriptions, not from an original paper.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.RMHC("nn", budget=1).fit_resample(X, y)
    >>> handful.NearestNeighbour().fit(X_kept, y_kept).score(X, y) > 0.9
    True
    """

    def __init__(
        self,
        model: Any = "svm",
        budget: Budget = 25,
        scoring: Any = None,
        random_state: Seed = 0,
        n_fits: int = 50,
    ) -> None:
        self.model = model
        self.budget = budget
        self.scoring = scoring
        self.random_state = random_state
        self.n_fits = n_fits

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_count("n_fits", self.n_fits)

    def _choose(self, pool: Pool, count: int) -> Indices:
        return draw_at_random(pool, count)

    def _fill(self, samples: Samples, quotas: Indices) -> Indices:
        picks, rng, self.n_fits_ = super()._fill(samples, quotas), samples.rng, 0
        candidates = [rows[distinct_rows(samples.X[rows])[0]] for rows in samples.members]
        has_spares = np.array([len(rows) for rows in candidates]) > quotas
        movable = np.flatnonzero(has_spares[samples.y[picks]] & ~np.isin(picks, samples.included))
        if len(movable) == 0 or (samples.values is None and not samples.y.any()):
            return picks
        objective = Objective(samples, self.model, self.scoring, rng.randint(2**31))
        with single_threaded(), one_openmp_thread():
            best = objective.score(objective.fit(picks))
            while objective.n_fits < self.n_fits:
                trial, slot = picks.copy(), rng.choice(movable)
                trial[slot] = rng.choice(np.setdiff1d(candidates[samples.y[picks[slot]]], picks))
                if (score := objective.score(objective.fit(trial))) > best:
                    picks, best = trial, score
        self.n_fits_ = objective.n_fits
        return picks
