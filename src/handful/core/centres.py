"""k-means centres that do not depend on the number of threads."""

import numpy as np
from sklearn.cluster import KMeans

from handful.core.duplicates import distinct_rows
from handful.core.threads import one_openmp_thread
from handful.core.ties import descending
from handful.core.types import Floats, Indices


def kmeans_centres(
    X: Floats,
    count: int,
    rng: np.random.RandomState,
    copies: Indices | None = None,
    n_init: int = 1,
) -> Floats:
    """Return `count` centres, largest cluster first; or the distinct rows, if there are no more."""
    if copies is None:
        first, copies = distinct_rows(X)
        X = X[first]
    if len(X) <= count:
        return X.copy()
    # Threads add up their partial sums in whatever order they finish.
    with one_openmp_thread():
        model = KMeans(count, n_init=n_init, random_state=rng).fit(X, sample_weight=copies)
    return model.cluster_centers_[descending(np.bincount(model.labels_, copies, count))]
