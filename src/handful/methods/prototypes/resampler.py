"""Lets learned prototypes stand where a selector would."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils import Tags

from handful.core.budget import Budget, check_budget, class_quotas
from handful.core.checks import check_samples, encode_labels
from handful.core.types import Array, Floats, Seed
from handful.methods.prototypes.classifier import LGMMCE


class LearnedPrototypes(BaseEstimator):
    """Replaces a training set by synthetic prototypes, where a selector would stand.

    It has no `indices_`: no prototype is a sample.

    Parameters
    ----------
    budget : int, float or mapping
        Prototypes to learn per class, a share of each class, or a count for each label.
    learner : LGMMCE or None
        How to train them, by default `LGMMCE()`. In the copy that is fitted, `n_prototypes` and
        `random_state` are replaced.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    prototypes_ : array of shape (n_total, n_features)
        The learned prototypes of all classes.
    prototype_labels_ : array of shape (n_total,)
        Each prototype's label.

    References
    ----------
    Ours: a wrapper around `LGMMCE`, which is our reconstruction of the training of Ha, Watanabe,
    Katagiri and Ohsaki.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> prototypes, labels = handful.LearnedPrototypes(budget=2).fit_resample(X, y)
    >>> prototypes.shape, labels.tolist()
    ((6, 4), [0, 0, 1, 1, 2, 2])
    """

    def __init__(self, budget: Budget = 25, learner: Any = None, random_state: Seed = 0) -> None:
        self.budget = budget
        self.learner = learner
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        check_budget(self.budget)
        X = check_samples(X, self)
        classes, y_encoded = encode_labels(y, X)
        counts = dict(
            enumerate(class_quotas(self.budget, classes, np.bincount(y_encoded)).tolist())
        )
        learner = LGMMCE() if self.learner is None else clone(self.learner)
        learner.set_params(n_prototypes=counts, random_state=self.random_state).fit(X, y_encoded)
        self.prototypes_ = learner.prototypes_
        self.prototype_labels_ = classes[learner.prototype_labels_]
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Floats, Array]:
        """Fit, and return the prototypes and their labels."""
        return self.fit(X, y).prototypes_, self.prototype_labels_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.target_tags.required = True
        return tags
