"""Puts other estimators where a propagation method would stand. -1 marks a missing label."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone

from handful.core.budget import budget_parameter
from handful.core.types import Array, Floats, Indices
from handful.methods.selection.picks import picks_of, run_selector


class LabelledOnly(BaseEstimator):
    """Trains an ordinary classifier on the labelled samples, and ignores the rest."""

    def __init__(self, classifier: Any) -> None:
        self.classifier = classifier

    def fit(self, X: Floats, y: Indices) -> Self:
        self.classifier_ = clone(self.classifier).fit(X[y != -1], y[y != -1])
        self.transduction_ = np.where(y == -1, self.classifier_.predict(X), y)
        return self

    def predict(self, X: Floats) -> Array:
        return self.classifier_.predict(X)


class ChosenLabels(BaseEstimator):
    """Has `selector` say which samples to label, without seeing a label; `learner` spreads them."""

    def __init__(self, selector: Any, learner: Any) -> None:
        self.selector = selector
        self.learner = learner

    def choose(self, X: Floats, count: int) -> Indices:
        selector = clone(self.selector)
        selector.set_params(**{str(budget_parameter(selector)): count})
        run_selector(selector, X, None)
        return picks_of(selector, len(X))

    def fit(self, X: Floats, y: Indices) -> Self:
        self.learner_ = clone(self.learner).fit(X, y)
        self.transduction_ = self.learner_.transduction_
        return self

    def predict(self, X: Floats) -> Array:
        return self.learner_.predict(X)
