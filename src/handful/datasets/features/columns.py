"""Features for tables."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import StandardScaler

from handful.core.blocks import LARGE, rowwise
from handful.core.types import Array, Indices
from handful.datasets.dataset import Dataset
from handful.datasets.features.merit import merit, rated_rows
from handful.datasets.schema import CYCLES, Column, spans

_SHARES = (1, 0.1, 10)
_CLEAR_GAIN = 0.02


class Standardised(TransformerMixin, BaseEstimator):
    """Fills gaps with each column's median and, if `scale`, gives it mean 0 and variance 1."""

    reads_blocks = True

    def __init__(self, scale: bool = True) -> None:
        self.scale = scale

    def fit(self, X: Array, y: Any = None) -> Self:
        """Of a large input, an even sample gives the statistics."""
        X = np.asarray(X[:: 1 + X.size // (LARGE // 2)], dtype=np.float64)
        is_empty = np.isnan(X).all(axis=0)
        self.medians_ = np.nanmedian(np.where(is_empty, 0, X), axis=0)
        self.scaler_ = StandardScaler().fit(self._filled(X)) if self.scale else None
        return self

    def transform(self, X: Array) -> Array:
        return rowwise(self._transform, X)

    def _transform(self, X: Array) -> Array:
        X = self._filled(np.asarray(X, dtype=np.float64))
        return (X - self.scaler_.mean_) / self.scaler_.scale_ if self.scaler_ else X

    def _filled(self, X: Array) -> Array:
        return np.where(is_gap, self.medians_, X) if (is_gap := np.isnan(X)).any() else X


class Balanced(TransformerMixin, BaseEstimator):
    """Fills gaps, centres, and scales each column of `schema` as a whole.

    A number has the variance 1, so two rows differ in it by the root of 2 on average. They differ
    by just that in a category, however many or rare its levels are. A date counts as a number,
    and its cycles together as another. Texts and vectors share as much as all the rest have; or
    a tenth of that, or ten times, if 1-NN then does clearly better on the training rows.
    """

    def __init__(self, schema: Sequence[Column] = ()) -> None:
        self.schema = schema

    def prepare(self, dataset: Dataset) -> tuple[Array, list[Any]]:
        return dataset.samples.reshape(len(dataset), dataset.samples[0].size), [
            Balanced(dataset.schema)
        ]

    def fit(self, X: Array, y: Any = None) -> Self:
        self.filler_ = Standardised(scale=False).fit(X)
        scaler = StandardScaler().fit(self.filler_.transform(X))
        self.means_, self.weights_, vectors = scaler.mean_, 1 / scaler.scale_, []
        for column, span in spans(self.schema):
            if column.kind == "category":
                self.weights_[span] = 1
            elif column.kind == "date":
                self.weights_[span][1:] = len(CYCLES) ** -0.5
            elif column.kind == "vector":
                self.weights_[span] = 0
                vectors.append(span)
        share = max(scaler.var_ @ self.weights_**2, 1) / max(len(vectors), 1)
        for span in vectors:
            self.weights_[span] = np.sqrt(share / (scaler.var_[span].sum() or 1))
        if vectors and len(rows := rated_rows(y)):
            self._reweigh(np.r_[*vectors], self.transform(X[rows]), np.asarray(y)[rows])
        return self

    def _reweigh(self, features: Indices, X: Array, y: Array) -> None:
        factors = np.ones((len(_SHARES), X.shape[1]))
        factors[:, features] = np.sqrt(_SHARES)[:, None]
        merits = np.array([merit(X * own, y) for own in factors])
        merits[0] += _CLEAR_GAIN
        self.weights_ *= factors[merits.argmax()]

    def transform(self, X: Array) -> Array:
        return (self.filler_.transform(X) - self.means_) * self.weights_


def beside_columns(dataset: Dataset, widths: Sequence[int]) -> list[Any]:
    """Return the steps that scale a table whose texts follow its features, as vectors."""
    if dataset.samples.size == 0 and len(widths) == 1:
        return []
    return [Balanced((*dataset.schema, *(Column("", "vector", width) for width in widths)))]
