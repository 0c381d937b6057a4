"""The screen as an outlier detector, and the usual detectors that it is measured against."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import LocalOutlierFactor
from sklearn.utils import check_random_state

from handful.core.checks import check_count, check_samples, class_members, encode_labels
from handful.core.folds import draw_folds
from handful.core.neighbours import nearest_others
from handful.core.types import Floats, Indices, Mask, Seed
from handful.methods.quality.copies import find_copies
from handful.methods.quality.findings import examine
from handful.methods.quality.screen import screen


class Detector(BaseEstimator, ABC):
    """Sets `outlier_scores_`: the higher, the less a training sample belongs to its class."""

    def fit(self, X: Any, y: Any) -> Self:
        X = check_samples(X, self)
        self.outlier_scores_ = self._score(X, encode_labels(y, X)[1])
        return self

    @abstractmethod
    def _score(self, X: Floats, y: Indices) -> Floats: ...


class ClassDetector(Detector):
    """Scores each class alone, relative to its median so that the classes compare."""

    def _score(self, X: Floats, y: Indices) -> Floats:
        scores = np.ones(len(X))
        for rows in class_members(y):
            if len(rows) > 1:
                within = self._score_class(X[rows])
                scores[rows] = within / (np.median(within) or 1)
        return scores

    @abstractmethod
    def _score_class(self, X: Floats) -> Floats: ...


class ScreenDetector(Detector):
    """The screen's strongest evidence against each sample."""

    def __init__(self, threshold: float = 3.0) -> None:
        self.threshold = threshold

    def _score(self, X: Floats, y: Indices) -> Floats:
        copies = find_copies(X, y)
        return screen(examine(X, y, copies.groups), copies, y, self.threshold).scores


class CopyDetector(Detector):
    """How surely each sample has a copy."""

    def _score(self, X: Floats, y: Indices) -> Floats:
        return find_copies(X, y).certainty


class ConfidentLearning(Detector):
    """Confident learning, on five-fold probabilities of logistic regression.

    A sample is counted for the likeliest class whose probability reaches that class's mean on its
    own samples. Those counted for another class come first, and all rank by their label's doubt.
    """

    def __init__(self, C: float = 10.0, random_state: Seed = 0) -> None:
        self.C = C
        self.random_state = random_state

    def _score(self, X: Floats, y: Indices) -> Floats:
        rng, beliefs = check_random_state(self.random_state), np.eye(y.max() + 1)[y]
        for train, test in draw_folds(y, 5, rng, always_train="singletons"):
            if len(test):
                model = LogisticRegression(C=self.C, max_iter=300).fit(X[train], y[train])
                beliefs[test] = model.predict_proba(X[test])
        return 1 - beliefs[np.arange(len(y)), y] + is_confidently_other(beliefs, y)


def is_confidently_other(beliefs: Floats, y: Indices) -> Mask:
    """Mark the samples off the diagonal of the confident joint, unless their label is likeliest."""
    thresholds = np.bincount(y, beliefs[np.arange(len(y)), y]) / np.bincount(y)
    is_confident = beliefs >= thresholds
    counted = np.where(is_confident, beliefs, 0).argmax(axis=1)
    return is_confident.any(axis=1) & (counted != y) & (beliefs.argmax(axis=1) != y)


class MedianDistance(ClassDetector):
    """The distance to the class's coordinate-wise median."""

    def _score_class(self, X: Floats) -> Floats:
        return np.linalg.norm(X - np.median(X, axis=0), axis=1)


class NeighbourDistance(ClassDetector):
    """The distance to the k-th nearest sample of the same class."""

    def __init__(self, n_neighbors: int = 5) -> None:
        self.n_neighbors = n_neighbors

    def _score_class(self, X: Floats) -> Floats:
        check_count("n_neighbors", self.n_neighbors)
        return np.sqrt(nearest_others(X, min(self.n_neighbors, len(X) - 1))[1][:, -1])


class LocalOutlier(ClassDetector):
    """scikit-learn's local outlier factor, within the class."""

    def __init__(self, n_neighbors: int = 20) -> None:
        self.n_neighbors = n_neighbors

    def _score_class(self, X: Floats) -> Floats:
        model = LocalOutlierFactor(min(self.n_neighbors, len(X) - 1)).fit(X)
        return -model.negative_outlier_factor_
