"""What label propagation methods share: the unlabelled marker, and scores to probabilities."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from scipy import special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_consistent_length, column_or_1d
from sklearn.utils.validation import check_is_fitted

from handful.core.checks import check_choice, check_count, check_samples, encode_labels, is_missing
from handful.core.neighbours import nearest
from handful.core.types import Array, Floats, Indices, Mask
from handful.methods.propagation.graph import shares
from handful.methods.propagation.store import SampleStore

_NO_SIGNAL = 1e-10
_UNEQUAL_EVIDENCE = 0.001
_DOMINANCE = 2.5


class Propagator(ClassifierMixin, BaseEstimator, ABC):
    """Spreads a few labels over many samples. A subclass implements `_fit` and `_scores`.

    Attributes
    ----------
    transduction_ : array of shape (n_samples,)
        A label for every sample, in the order that they came in. Given labels stay.
    label_distributions_ : array of shape (n_samples, n_classes)
        Their probabilities, in the order of `classes_`.
    unreached_ : array of shape (n_samples,)
        Marks the samples that no label reaches; they take the nearest labelled sample's.
    bandwidth_ : float
    """

    unlabelled: Any
    n_neighbors: int
    bandwidth_: float

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from all rows of `X`; `y` holds `unlabelled` for those without a label."""
        self._check_parameters()
        X = check_samples(X, self)
        self._labels: Array = np.empty(0)
        self._y = self._encode(y, X)
        if not (self._y >= 0).any():
            raise ValueError(f"y holds no label, only unlabelled={self.unlabelled!r}.")
        self._store = SampleStore(X)
        self._fit()
        return self

    def _encode(self, y: Any, rows: Array) -> Indices:
        """Return encoded labels, -1 for the unlabelled, and admit any class that is new."""
        if y is None:
            raise ValueError("This method requires y to be passed, but the target y is None.")
        # A plain list would turn the -1 among strings into the class "-1".
        y = column_or_1d(np.array(y, dtype=object) if isinstance(y, list | tuple) else y, warn=True)
        check_consistent_length(rows, y)
        known = np.array([not self._is_marker(label) for label in y.tolist()], dtype=bool)
        given = np.array(y[known].tolist()) if y.dtype == object else y[known]
        if given.dtype.kind == "U" and self.unlabelled == -1 and "-1" in given:
            raise ValueError(
                'y holds the text "-1". Give unlabelled="-1", or None if it is a class.'
            )
        indices = {label: class_id for class_id, label in enumerate(self._labels.tolist())}
        if not indices.keys() >= set(given.tolist()):
            if indices and (given.dtype.kind == "U") != (self._labels.dtype.kind == "U"):
                raise ValueError("y mixes text with numbers, counting the labels given before.")
            new = encode_labels(given, given)[0]
            new = new[[label not in indices for label in new.tolist()]]
            self._labels = np.concatenate([self._labels, new]) if indices else new
            self.classes_ = np.sort(self._labels)
            indices = {label: class_id for class_id, label in enumerate(self._labels.tolist())}
        y_encoded = np.full(len(y), -1, dtype=np.intp)
        y_encoded[known] = [indices[label] for label in given.tolist()]
        return y_encoded

    def _is_marker(self, label: Any) -> bool:
        if self.unlabelled is None:
            return is_missing(label) or label == ""
        return not is_missing(label) and label == self.unlabelled

    def _check_parameters(self) -> None:
        check_count("n_neighbors", self.n_neighbors)

    @abstractmethod
    def _fit(self) -> None:
        """Fit to `self._store` and `self._codes`."""

    @abstractmethod
    def _scores(self) -> Floats:
        """Return non-negative scores for each sample and class."""

    def _beliefs(self) -> tuple[Floats, Mask]:
        check_is_fitted(self)
        scores, labelled = self._scores().clip(min=0), np.flatnonzero(self._y >= 0)
        unreached = (scores.sum(axis=1) <= _NO_SIGNAL * scores.max()) & (self._y < 0)
        certain = self._y.copy()
        if unreached.any():
            X = self._store.offsets
            certain[unreached] = self._y[labelled[nearest(X[unreached], X[labelled])[0][:, 0]]]
        scores[certain >= 0] = np.eye(len(self._labels))[certain[certain >= 0]]
        return scores / scores.sum(axis=1, keepdims=True), unreached

    @property
    def label_distributions_(self) -> Floats:
        return self._beliefs()[0][:, np.argsort(self._labels)]

    @property
    def transduction_(self) -> Array:
        return self._decide(self._beliefs()[0])

    @property
    def unreached_(self) -> Mask:
        return self._beliefs()[1]

    def _induce(self, X: Any) -> Floats:
        check_is_fitted(self)
        X, samples = check_samples(X, self, reset=False) - self._store.centre, self._store.offsets
        neighbours, distances = nearest(X, samples, min(self.n_neighbors, len(samples)))
        return np.einsum(
            "ij,ijk->ik", shares(distances, self.bandwidth_), self._beliefs()[0][neighbours]
        )

    def _decide(self, beliefs: Floats) -> Array:
        return self._labels[np.round(beliefs, 10).argmax(axis=1)]

    def predict_proba(self, X: Any) -> Floats:
        """Average the probabilities of each row's nearest known samples."""
        return self._induce(X)[:, np.argsort(self._labels)]

    def predict(self, X: Any) -> Array:
        """Label rows that the model has not seen, without learning from them."""
        return self._decide(self._induce(X))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def check_balance(balance: Any) -> None:
    """Refuse what `balanced` does not take."""
    if not isinstance(balance, bool):
        check_choice("balance, unless it is True or False,", balance, ("auto", "counts"))


def balanced(scores: Floats, y: Indices, balance: bool | str) -> Floats:
    """Give each class the same total score; under "auto", unless the classes are plainly unequal.

    If the counts of the labels show that (by a chi-squared test), the totals follow the counts.
    If one class wins most samples even when balanced, the scores are left alone.
    Under "counts" the totals always follow the counts, plus one: class-mass normalisation.
    """
    if not balance:
        return scores
    masses = scores.sum(axis=0)
    equal = scores / np.where(masses > 0, masses, 1)
    counts = np.bincount(y[y >= 0], minlength=scores.shape[1])
    present = counts[counts > 0]
    if balance == "counts":
        return equal * (counts + 1)
    if balance != "auto" or len(present) < 2:
        return equal
    surprise = ((present - present.mean()) ** 2).sum() / present.mean()
    if special.chdtrc(len(present) - 1, surprise) < _UNEQUAL_EVIDENCE:
        return equal * counts
    won = np.sort(
        np.bincount(equal[equal.any(axis=1)].argmax(axis=1), minlength=len(counts))[counts > 0]
    )
    return scores if won[-1] > _DOMINANCE * np.median(won[:-1]) else equal
