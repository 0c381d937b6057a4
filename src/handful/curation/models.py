"""The model that `select` chooses for, and those that it shows beside it."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import clone

from handful.catalogue.models import is_network, other_models
from handful.core.errors import InputError
from handful.core.progress import progress, tracked
from handful.core.types import Array
from handful.datasets.dataset import Dataset
from handful.evaluation.cost import Cost, HeldOut, Picks
from handful.methods.models.learner import Learner
from handful.methods.models.table import MODELS, title_of

_DRAWS = 10
_OTHERS_DRAWS = 3  # Over all the folds.
_RECIPE_IMAGES = 500
_FEW_TREES = 20
_TITLES = {"nn": "1-NN", "small_forest": f"Forest of {_FEW_TREES} trees"}


class Models:
    """`model` is a name or an estimator. `classes` are the labels as a user would type them.

    `steps_on_all` is set if `costs` cut a `network`'s training on all the data short.
    """

    def __init__(self, model: Any, dataset: Dataset, seed: int) -> None:
        self._model, self._seed, self._is_number = model, seed, dataset.target == "number"
        self.name = model if isinstance(model, str) else type(model).__name__
        self.classes = None if self._is_number else _as_typed(dataset.classes)
        self._codes = None if self._is_number else np.arange(len(dataset.classes))
        self.target = Learner.of(
            model, self._codes if isinstance(model, str) else self.classes, seed
        )
        self.network = self.target.estimator if is_network(model) else None
        self.steps_on_all: int | None = None

    def costs(self, held_out: HeldOut, picks: Picks) -> dict[str, Cost]:
        """Measure the target model, then the others."""
        trial, n_draws = held_out.trials[0], 1 if self.network else _DRAWS
        for_all = self._cut_short(len(picks[0]), len(trial.y))
        try:
            cost = Cost.of(held_out, self.target, picks, n_draws, log_loss=True, for_all=for_all)
        except (ValueError, TypeError) as error:
            raise InputError(f"{self.name} cannot be trained on this: {error}") from error
        costs, n_draws = {self.name: cost}, -(-_OTHERS_DRAWS // len(picks))
        n_values = len(trial.y) * max(trial.X.shape[1], trial.strata.max() + 1)
        for name in tracked(
            other_models(self._model, n_values, is_number=self._is_number), "Other models"
        ):
            learner = Learner.of(name, self._codes, self._seed)
            if name == "forest":  # The whole one would take a fifth of a small run.
                name = "small_forest"
                learner.estimator.set_params(n_estimators=_FEW_TREES)
            costs[name] = Cost.of(held_out, learner, picks, n_draws)
        return costs

    def _cut_short(self, n_picks: int, n_samples: int) -> Learner | None:
        """A recipe for a few hundred images would take days on all of them."""
        if not self.network:
            return None
        progress("Training the network on the picks, on random images, and on all")
        steps = self.network.n_steps(max(n_picks, _RECIPE_IMAGES))
        if steps >= self.network.n_steps(n_samples):
            return None
        self.steps_on_all = steps
        return replace(self.target, estimator=clone(self.network).set_params(max_steps=steps))


def model_title(name: str, *, is_number: bool) -> str:
    """Return what a report calls a model of `costs`."""
    if name in _TITLES:
        return _TITLES[name]
    return title_of(name, is_number=is_number) if name in MODELS else name


def _as_typed(classes: Array) -> Array:
    """Labels are read as text, but a user's `class_weight={1: 5}` means the number."""
    is_whole = all(re.fullmatch(r"0|-?[1-9]\d{0,17}", name) for name in classes.tolist())
    return classes.astype(np.int64) if is_whole else classes
