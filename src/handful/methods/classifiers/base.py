"""What Handful's classifiers share."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from handful.core.checks import check_samples, encode_labels
from handful.core.types import Array, Floats, Indices


class Classifier(ClassifierMixin, BaseEstimator, ABC):
    """Checks the input, so that a subclass sees float64 rows and classes numbered from 0."""

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from the rows of `X` and their labels `y`."""
        self._check_parameters()
        X = check_samples(X, self)
        self._labels, y_encoded = encode_labels(y, X)
        self.classes_ = np.sort(self._labels)
        self._fit(X, y_encoded)
        return self

    def predict(self, X: Any) -> Array:
        """Return a label for each row of `X`."""
        X = self._check_queries(X)
        return self._labels[self._predict(X)]

    def _check_queries(self, X: Any) -> Floats:
        check_is_fitted(self)
        return np.asarray(check_samples(X, self, reset=False), dtype=np.float64)

    def _check_parameters(self) -> None:
        """Refuse, by name, a parameter that cannot work."""

    @abstractmethod
    def _fit(self, X: Floats, y: Indices) -> None: ...

    @abstractmethod
    def _predict(self, X: Floats) -> Indices: ...

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
