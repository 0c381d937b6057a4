"""The SVM of the benchmark, whose settings can be searched on any data."""

from functools import partial
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from handful.core.memory import require_memory
from handful.core.types import Array, Floats


class GaussianSVM(ClassifierMixin, BaseEstimator):
    """scikit-learn's `SVC`, with `gamma` as a multiple of its "scale".

    The kernel is one product of matrices, which on wide rows is many times quicker than libsvm's
    own, but is held in memory.
    """

    def __init__(self, C: float = 10, gamma: float = 1) -> None:
        self.C = C
        self.gamma = gamma

    def fit(self, X: Any, y: Any) -> Self:
        X = np.asarray(X, dtype=np.float64)
        require_memory(16 * len(X) ** 2, f"This SVM on {len(X):,} samples", "Use `svm`.")
        kernel = partial(rbf_kernel, gamma=self.gamma / (X.shape[1] * X.var() or 1))
        self.svm_ = SVC(C=self.C, kernel=kernel).fit(X, y)
        self.classes_ = self.svm_.classes_
        return self

    def predict(self, X: Any) -> Array:
        return self.svm_.predict(X)

    def decision_function(self, X: Any) -> Floats:
        return self.svm_.decision_function(X)
