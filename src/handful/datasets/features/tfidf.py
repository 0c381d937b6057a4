"""Text features that need no model: TF-IDF, reduced by a truncated SVD."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.utils.extmath import randomized_svd

from handful.core.errors import InputError
from handful.core.linear import unit_rows
from handful.core.types import Array
from handful.datasets.dataset import Dataset
from handful.datasets.features.columns import beside_columns

_CHARACTERS_READ = 5000
_FITTED_TEXTS = 20_000
_MAX_TERMS = 50_000


class TfIdf(BaseEstimator):
    """Weighs runs of three and four characters, which suit any language and survive misspelling.

    Parameters
    ----------
    n_components : int
        The length of each text's vector.
    """

    def __init__(self, n_components: int = 256) -> None:
        self.n_components = n_components

    def prepare(self, dataset: Dataset) -> tuple[Array, list[Any]]:
        """Count once. The rows hold each text's number, until a split's step weighs the counts."""
        texts = dataset.texts
        if not texts.size:
            raise InputError("TF-IDF features need text. Name its column with `text`.")
        distinct, numbers = np.unique(texts, return_inverse=True)
        counter = HashingVectorizer(
            analyzer="char_wb",
            ngram_range=(3, 4),
            alternate_sign=False,
            norm=None,
            dtype=np.float32,
        )
        counts = counter.transform(text[:_CHARACTERS_READ] for text in distinct)
        first = dataset.samples.shape[1]
        steps = [
            _Weighing(
                lambda rows: counts[rows], first + index * self.n_components, self.n_components
            )
            for index in range(texts.shape[1])
        ]
        scaling = beside_columns(dataset, [self.n_components] * len(steps))
        return np.column_stack([dataset.samples, numbers]), steps + scaling


class _Weighing(TransformerMixin, BaseEstimator):
    """Replaces the texts' numbers in the column `place` by their vectors."""

    def __init__(self, counts_of: Callable[[Array], Any], place: int, width: int) -> None:
        self.counts_of = counts_of
        self.place = place
        self.width = width

    def fit(self, X: Array, y: Any = None) -> Self:
        counts = self._counts(X[:: 1 + len(X) // _FITTED_TEXTS])
        spread = np.bincount(counts.indices, minlength=1)
        self.terms_ = np.sort(
            np.argsort(-spread, kind="stable")[: np.count_nonzero(spread) or 1][:_MAX_TERMS]
        )
        self.weights_ = TfidfTransformer(sublinear_tf=True).fit(counts := counts[:, self.terms_])
        axes = randomized_svd(
            self.weights_.transform(counts), self.width, n_iter=2, random_state=0
        )[2]
        self.axes_ = np.pad(axes.T, [(0, 0), (0, self.width - len(axes))])
        return self

    def transform(self, X: Array) -> Array:
        vectors = self.weights_.transform(self._counts(X)[:, self.terms_]) @ self.axes_
        return np.hstack([X[:, : self.place], unit_rows(vectors), X[:, self.place + 1 :]])

    def _counts(self, X: Array) -> Any:
        return self.counts_of(X[:, self.place].astype(np.intp))
