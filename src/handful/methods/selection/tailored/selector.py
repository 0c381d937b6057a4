"""The selector that we recommend to someone who has not read the papers."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from handful.core.budget import Budget
from handful.core.checks import check_choice, check_count, class_members
from handful.core.linear import subsample
from handful.core.neighbours import nearest
from handful.core.threads import one_openmp_thread, single_threaded
from handful.core.types import Indices, Seed
from handful.methods.models.convnets.classifier import ConvNet
from handful.methods.selection.base import Pool
from handful.methods.selection.samples import Samples
from handful.methods.selection.sampling import draw_at_random
from handful.methods.selection.swapping import Field, SwappingSelector
from handful.methods.selection.tailored.base import ModelSelector
from handful.methods.selection.tailored.growth import polish
from handful.methods.selection.tailored.objective import Objective
from handful.methods.selection.tailored.proposals import (
    FOR_NETWORKS,
    QUICK,
    SEARCHES,
    THOROUGH,
    Proposals,
    as_the_model_sees,
)
from handful.methods.selection.tailored.random_features import in_random_features
from handful.methods.selection.tailored.teacher import TEACHER_FOLDS

_USUAL_FITS = 50
_MOST_MEDOIDS = 1000
_SERVED_ROWS = 10_000


class TailoredSelector(ModelSelector, SwappingSelector):
    """Chooses the samples on which one model learns best.

    It screens out junk, and makes a few proposals that suit the model and the budget: k-medoids,
    Margin's swaps, swaps for a kernel ridge model or for subspaces, and growth by reducible loss.
    The real model chooses among them, and then polishes the winner. Memory is linear in the number
    of samples. Without a target there is no model, and the medoids are returned.

    A `ConvNet` is never trained: one search runs on the features of an untrained copy, whatever
    `proposals` names, and `scores_` is empty.

    Parameters
    ----------
    model : str or estimator
        "nn", "ns", "src", "svm", "logistic", "forest", "boosting" or "mlp", each a regressor if
        the target is a number; "convnet" or "small_convnet", for images as rows; or any
        scikit-learn classifier, regressor or pipeline.
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label. With a
        numeric target, the total or its share.
    scoring : str, callable, list or None
        A scikit-learn scorer or its name, or several, which are averaged. None is the model's own
        `score`.
    random_state : int, RandomState or None
        Seeds the random draws, and a model that has no seed.
    proposals : list of str or None
        Try only these beside k-medoids, by the names in `scores_`. None tries those that suit.
    n_fits : int or None
        The effort, in fits of the model. Every proposal is tried once, which takes up to 16;
        refining and polishing stop at this total. None is 50, without polishing where that adds
        little. 0 also cuts each proposal short.
    screen_threshold : float or None
        The evidence, in robust standard deviations, above which a sample is rejected, as in
        `Screened`. None skips the screen.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, first those that are nearest to most samples of their
        class.
    winner_ : str
        The proposal that won.
    scores_ : dict
        Each proposal's score, and under "polished" the result's if it was polished. They are
        measured on the training samples, so they flatter.
    n_fits_ : int
        How often the model was fitted.
    rejected_ : dict
        The rows that were found unfit to be chosen, each with its reason.
    outlier_scores_ : array of shape (n_samples,)
        The screen's strongest evidence against each row. Not set if the screen is skipped.

    References
    ----------
    Ours.

    Examples
    --------
    >>> from sklearn.datasets import load_digits
    >>> from sklearn.svm import SVC
    >>> X, y = load_digits(return_X_y=True)
    >>> selector = handful.TailoredSelector(SVC(C=10), budget=3)
    >>> X_kept, y_kept = selector.fit_resample(X[::2], y[::2])
    >>> len(X_kept), SVC(C=10).fit(X_kept, y_kept).score(X[1::2], y[1::2]) > 0.9
    (30, True)
    """

    def __init__(
        self,
        model: Any = "svm",
        budget: Budget = 25,
        scoring: Any = None,
        random_state: Seed = 0,
        proposals: Sequence[str] | None = None,
        n_fits: int | None = None,
        screen_threshold: float | None = 3.0,
    ) -> None:
        self.model = model
        self.budget = budget
        self.scoring = scoring
        self.random_state = random_state
        self.proposals = proposals
        self.n_fits = n_fits
        self.screen_threshold = screen_threshold

    def _check_parameters(self) -> None:
        super()._check_parameters()
        for name in self.proposals or ():
            check_choice("proposals", name, SEARCHES)
        if self.n_fits is not None:
            check_count("n_fits", self.n_fits, minimum=0)

    def _choose(self, pool: Pool, count: int) -> Indices:
        # More medoids would take quadratic memory, and so many are little better than a draw.
        is_too_many = count > _MOST_MEDOIDS
        return draw_at_random(pool, count) if is_too_many else super()._choose(pool, count)

    def _fill(self, samples: Samples, quotas: Indices) -> Indices:
        start, field = super()._fill(samples, quotas), self._field(samples, quotas)
        self.winner_ = "random" if quotas.max() > _MOST_MEDOIDS else "k-medoids"
        self.scores_: dict[str, float] = {}
        self.n_fits_ = 0
        has_choice = len(np.setdiff1d(np.concatenate(field.candidates), start)) > 0
        if not (has_choice and len(start) > len(field.fixed)):
            return start
        if samples.values is None and not samples.y.any():
            return start

        seed = samples.once("seed", lambda: int(self._rng().randint(2**31)))
        objective = Objective(samples, self.model, self.scoring, seed)
        if isinstance(network := objective.learner.estimator, ConvNet):
            seen = in_random_features(samples, network, seed)
            picks = self._for_network(seen, field, start, seed)
            return _by_samples_served(samples, field.scored, picks)
        # One thread keeps every sum in one order, and so the picks the same on any number.
        with single_threaded(), one_openmp_thread():
            n_fits = _USUAL_FITS if self.n_fits is None else self.n_fits
            seen = as_the_model_sees(samples, objective)
            proposals = Proposals(seen, field, start, objective, THOROUGH if n_fits else QUICK)
            picks, model = self._race(start, proposals.named(self.proposals), objective, n_fits)
            is_wanted = self.n_fits is not None or proposals.needs_polish
            if is_wanted and not proposals.is_large and objective.n_fits + TEACHER_FOLDS < n_fits:
                picks, self.scores_["polished"] = polish(
                    samples, field, picks, model, objective, n_fits
                )
        self.n_fits_ = objective.n_fits
        return _by_samples_served(samples, field.scored, picks)

    def _for_network(self, seen: Samples, field: Field, start: Indices, seed: int) -> Indices:
        """A training takes minutes, so there is no race. Growth asks an SVM in its place."""
        objective = Objective(seen, "svm", self.scoring, seed)
        effort = QUICK if self.n_fits == 0 else FOR_NETWORKS
        with single_threaded(), one_openmp_thread():
            name, picks = Proposals(seen, field, start, objective, effort).for_network()
        self.winner_ = f"{name} on random features"
        return picks

    def _race(
        self,
        start: Indices,
        searches: dict[str, Iterator[Indices]],
        objective: Objective,
        n_fits: int,
    ) -> tuple[Indices, Any]:
        """Give each search one round, and the leader the rest. Return the best picks and model."""
        best = start, objective.fit(start)
        self.scores_[self.winner_] = objective.score(best[1])

        def advance(name: str) -> bool:
            nonlocal best
            if (picks := next(searches[name], None)) is None:
                return False
            score = objective.score(model := objective.fit(picks))
            # A tie goes to the later, whose own loss has had more time to widen the margins.
            if score >= self.scores_[self.winner_]:
                self.winner_, best = name, (picks, model)
            self.scores_[name] = max(score, self.scores_.get(name, score))
            return True

        running = [name for name in searches if advance(name)]
        n_first = objective.n_fits
        while running and objective.n_fits < n_fits:
            leader = max(running, key=self.scores_.__getitem__)
            if not advance(leader):
                running.remove(leader)
                if objective.n_fits > n_first:  # Otherwise it had one round only.
                    break
        return best


def _by_samples_served(samples: Samples, rows: Indices, picks: Indices) -> Indices:
    served = np.zeros(len(picks))
    for class_id, own in enumerate(class_members(samples.y[rows])):
        slots = np.flatnonzero(samples.y[picks] == class_id)
        owners = nearest(samples.X[subsample(rows[own], _SERVED_ROWS)], samples.X[picks[slots]])[0]
        served[slots] = np.bincount(owners[:, 0], minlength=len(slots))
    return picks[np.lexsort((picks, -served))]
