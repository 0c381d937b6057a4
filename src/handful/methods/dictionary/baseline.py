"""What scikit-learn offers for the same job."""

import numpy as np
from sklearn.decomposition import MiniBatchDictionaryLearning
from sklearn.linear_model import LogisticRegression

from handful.core.linear import unit_rows
from handful.core.types import Floats, Indices, Seed
from handful.methods.classifiers.base import Classifier


class DictionaryLogistic(Classifier):
    """scikit-learn's dictionary learning, then logistic regression, with `SDL`'s penalties."""

    def __init__(self, n_atoms: int = 50, sparsity: float = 0.15, random_state: Seed = 0) -> None:
        self.n_atoms = n_atoms
        self.sparsity = sparsity
        self.random_state = random_state

    def _fit(self, X: Floats, y: Indices) -> None:
        self._dictionary = MiniBatchDictionaryLearning(
            self.n_atoms,
            alpha=self.sparsity / 2,
            max_iter=int(np.clip(20_000 // len(X), 1, 20)),
            transform_algorithm="lasso_lars",
            random_state=self.random_state,
        )
        features = self._dictionary.fit_transform(unit_rows(X))
        self._decisions = LogisticRegression(C=1e4 / len(X), max_iter=1000).fit(features, y)
        self.components_ = self._dictionary.components_

    def _predict(self, X: Floats) -> Indices:
        return self._decisions.predict(self._dictionary.transform(unit_rows(X)))
