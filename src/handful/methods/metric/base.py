"""What the metric learners share."""

from abc import abstractmethod
from typing import Any

import numpy as np
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin

from handful.core.checks import check_count
from handful.core.linear import mean_row, principal_axes, subsample
from handful.core.neighbours import nearest, vote
from handful.core.types import Floats, Indices
from handful.methods.classifiers.base import Classifier

_MAX_FEATURES = 60
_REDUCED_FEATURES = 40
_AXIS_SAMPLES = 5000


class MetricLearner(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Classifier):
    """Learns a linear map, and classifies by the vote of the nearest samples under it.

    Up to 60 features are standardised first, if `standardise`. More are taken for an image or an
    embedding, and reduced to 40 principal components instead. A subclass implements `_learn`.

    Attributes
    ----------
    components_ : array of shape (n_outputs, n_features)
        `transform` is (X - mean_) @ components_.T.
    mean_ : array of shape (n_features,)
    """

    def __init__(self, n_neighbors: int = 3, standardise: bool = True) -> None:
        self.n_neighbors = n_neighbors
        self.standardise = standardise

    def _check_parameters(self) -> None:
        check_count("n_neighbors", self.n_neighbors)

    @abstractmethod
    def _learn(self, X: Floats, y: Indices) -> Floats:
        """Return the L for which X L is the learned space."""

    def _fit(self, X: Floats, y: Indices) -> None:
        self.mean_ = mean_row(X)
        centred = X - self.mean_
        if X.shape[1] > _MAX_FEATURES:
            axes = principal_axes(centred[subsample(np.arange(len(X)), _AXIS_SAMPLES)])[1]
            self._basis = axes[:, :_REDUCED_FEATURES] if axes.size else np.eye(X.shape[1], 1)
        else:
            spread = centred.std(axis=0) if self.standardise else np.ones(X.shape[1])
            self._basis = np.diag(1 / np.where(spread > 0, spread, 1))
        self._samples, self._y = centred @ self._basis, y
        self._root = self._learn(self._samples, y)
        self.components_ = (self._basis @ self._root).T
        self._n_features_out = len(self.components_)

    def _votes(self, X: Floats, root: Floats) -> Indices:
        queries = (X - self.mean_) @ (self._basis @ root)
        return vote(nearest(queries, self._samples @ root, self.n_neighbors)[0], self._y)

    def _predict(self, X: Floats) -> Indices:
        return self._votes(X, self._root)

    def transform(self, X: Any) -> Floats:
        """Return the rows of `X` in the learned space."""
        return (self._check_queries(X) - self.mean_) @ self.components_.T
