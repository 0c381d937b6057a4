"""A selector of your own, outside the package. densest.yaml joins it to the selection study."""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.neighbors import NearestNeighbors


class Densest(BaseEstimator):
    """Keeps the samples of each class whose neighbours are closest."""

    def __init__(self, budget=25, n_neighbors=5):
        self.budget = budget
        self.n_neighbors = n_neighbors

    def fit(self, X, y):
        picks = []
        for label in np.unique(y):
            rows = np.flatnonzero(y == label)
            search = NearestNeighbors(n_neighbors=min(self.n_neighbors, len(rows) - 1))
            spread = search.fit(X[rows]).kneighbors()[0].mean(axis=1)
            picks.extend(rows[np.argsort(spread, kind="stable")[: self.budget]])
        self.indices_ = np.array(picks)
        return self
