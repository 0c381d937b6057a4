"""Features for tables."""

from typing import Any, Self

from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from handful.core.types import Array


class Standardised(TransformerMixin, BaseEstimator):
    """Fills gaps with each column's median and, if `scale`, gives it mean 0 and variance 1."""

    def __init__(self, scale: bool = True) -> None:
        self.scale = scale

    def fit(self, X: Array, y: Any = None) -> Self:
        self.pipeline_ = make_pipeline(
            SimpleImputer(strategy="median", keep_empty_features=True),
            StandardScaler(with_mean=self.scale, with_std=self.scale),
        ).fit(X)
        return self

    def transform(self, X: Array) -> Array:
        return self.pipeline_.transform(X)
