"""Fits any model on any few rows, in one way for the search and for the reported cost."""

import warnings
from contextlib import nullcontext
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.dummy import DummyClassifier

from handful.core.blocks import for_estimator
from handful.core.errors import InputError, NotApplicableError
from handful.core.threads import one_openmp_thread
from handful.core.types import Array, Floats, Indices

# The table names these by text alone, which the workflow's keys would not follow.
from handful.methods.classifiers import neighbour, sparse, subspace  # noqa: F401
from handful.methods.models import logistic, regressors  # noqa: F401
from handful.methods.models.convnets.classifier import network_in
from handful.methods.models.table import MODELS

_ENTRIES_WORTH_THREADS = 500_000
_DECISION_SHARPNESS = 2.0


def check_model(model: Any) -> None:
    """Refuse anything but a name of the table, or an instance of a classifier or regressor."""
    if isinstance(model, str):
        if model not in MODELS:
            raise InputError(
                f"There is no model {model!r}. The names are {', '.join(MODELS)}; for a number, "
                "logistic is ridge regression."
            )
    elif (
        isinstance(model, type)
        or not hasattr(model, "__sklearn_tags__")
        or not (is_classifier(model) or is_regressor(model))
    ):
        raise InputError(
            "The model must be a name, or an instance of a scikit-learn classifier or regressor, "
            f"not {model!r}."
        )
    elif (network := network_in(model)) and network is not model:
        raise InputError(
            f"Inside a {type(model).__name__}, the network would be trained dozens of times. Give "
            "the ConvNet itself: it standardises its images."
        )


@dataclass(frozen=True)
class Learner:
    """A model that takes encoded labels, or numbers.

    A user's estimator is shown the `classes` themselves, since its parameters may name them.
    """

    estimator: Any
    classes: Array | None

    @classmethod
    def of(cls, model: Any, classes: Array | None, seed: int | None) -> "Learner":
        """Build a named model, or copy a user's. `classes` is None for a numeric target."""
        if isinstance(model, str):
            recipe = MODELS[model].regressor if classes is None else MODELS[model].classifier
            if recipe is None:
                raise NotApplicableError(f"The model {model} needs classes, not a numeric target.")
            model = resolve_name(recipe[0])(**recipe[1])
        elif is_regressor(model) != (classes is None):
            target = "a number" if classes is None else "classes"
            raise NotApplicableError(f"{type(model).__name__} cannot predict {target}.")
        unseeded = [
            name
            for name, value in model.get_params().items()
            if name.rpartition("__")[2] == "random_state" and value is None
        ]
        return cls(clone(model).set_params(**dict.fromkeys(unseeded, seed)), classes)

    def labels(self, y: Array) -> Array:
        """Return the targets as the estimator sees them."""
        return y if self.classes is None else self.classes[y]

    def fit(self, X: Floats, y: Array) -> Any:
        """Return a fitted copy."""
        # Any classifier would predict the only class, but many refuse to learn it.
        is_trivial = self.classes is not None and (y == y[0]).all()
        model = DummyClassifier() if is_trivial else clone(self.estimator)
        is_small = X.size < _ENTRIES_WORTH_THREADS
        with warnings.catch_warnings(), one_openmp_thread() if is_small else nullcontext():
            warnings.simplefilter("ignore")  # Tiny training sets draw many, and all are expected.
            return model.fit(for_estimator(model, X), self.labels(y))

    def predict(self, model: Any, X: Floats) -> Array:
        """Return a fitted copy's encoded labels, or numbers."""
        predictions = np.ravel(model.predict(X))
        return predictions if self.classes is None else self._encoded(predictions)

    def probability(self, model: Any, X: Floats, y: Indices) -> Floats:
        """Return the probability of each label: the model's own, or the nearest that it has."""
        if hasattr(model, "predict_proba"):
            shares = model.predict_proba(X)
        elif hasattr(model, "decision_function") and (
            getattr(model, "decision_function_shape", "ovr") == "ovr"
        ):
            scores = model.decision_function(X)
            scores = np.column_stack([-scores, scores]) / 2 if scores.ndim == 1 else scores
            shares = softmax(_DECISION_SHARPNESS * scores, axis=1)
        else:
            return (self.predict(model, X) == y).astype(np.float64)
        return (shares * (self._encoded(model.classes_) == y[:, None])).sum(axis=1)

    def _encoded(self, labels: Array) -> Indices:
        order = np.argsort(classes := np.asarray(self.classes))
        return order[np.searchsorted(classes[order], labels)]
