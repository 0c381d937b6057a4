"""The model that `select` chooses for, and those that it shows beside it."""

import re
from typing import Any

import numpy as np

from handful.catalogue.models import other_models
from handful.core.errors import InputError
from handful.core.progress import tracked
from handful.core.types import Array
from handful.datasets.dataset import Dataset
from handful.evaluation.cost import Cost, HeldOut, Picks
from handful.methods.models.learner import Learner
from handful.methods.models.table import MODELS, title_of


class Models:
    """`model` is a name or an estimator. `classes` are the labels as a user would type them."""

    def __init__(self, model: Any, dataset: Dataset, seed: int) -> None:
        self._model, self._seed, self._is_number = model, seed, dataset.target == "number"
        self.name = model if isinstance(model, str) else type(model).__name__
        self.classes = None if self._is_number else _as_typed(dataset.classes)
        self._codes = None if self._is_number else np.arange(len(dataset.classes))
        self.target = Learner.of(
            model, self._codes if isinstance(model, str) else self.classes, seed
        )

    def costs(self, held_out: HeldOut, picks: Picks) -> dict[str, Cost]:
        """Measure the target model, then the others."""
        try:
            costs = {self.name: Cost.of(held_out, self.target, picks, is_target=True)}
        except (ValueError, TypeError) as error:
            raise InputError(f"{self.name} cannot be trained on this: {error}") from error
        trial = held_out.trials[0]
        n_values = len(trial.y) * max(trial.X.shape[1], trial.strata.max() + 1)
        for name in tracked(
            other_models(self._model, n_values, is_number=self._is_number), "Other models"
        ):
            learner = Learner.of(name, self._codes, self._seed)
            costs[name] = Cost.of(held_out, learner, picks, is_target=False)
        return costs


def model_title(name: str, *, is_number: bool) -> str:
    """Return what a report calls a model of `costs`."""
    if name == "nn":
        return "1-NN"
    return title_of(name, is_number=is_number) if name in MODELS else name


def _as_typed(classes: Array) -> Array:
    """Labels are read as text, but a user's `class_weight={1: 5}` means the number."""
    is_whole = all(re.fullmatch(r"0|-?[1-9]\d{0,17}", name) for name in classes.tolist())
    return classes.astype(np.int64) if is_whole else classes
