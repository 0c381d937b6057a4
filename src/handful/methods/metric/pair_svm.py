"""One metric from one set of granules, as a linear SVM on the pairs' outer products."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg
from sklearn.svm import LinearSVC

from handful.core.distances import squared_norms
from handful.core.linear import subsample
from handful.core.types import Floats, Mask
from handful.methods.metric.granules import Granules

# liblinear copies each feature into 16 bytes.
_MAX_FEATURE_VALUES = 12_000_000


@dataclass(frozen=True)
class Pairs:
    """The differences z, scaled to a mean |z|^2 of 1; which cross classes; and each one's cost."""

    differences: Floats
    is_foreign: Mask
    costs: Floats


def weighted_pairs(X: Floats, granules: Granules, cost: float) -> Pairs | None:
    """Merge mutual pairs, and give both kinds the same total cost. None if a kind is absent."""
    ends = np.sort([granules.centres, granules.members], axis=0)
    _, first, copies = np.unique(ends[0] * len(X) + ends[1], return_index=True, return_counts=True)
    is_foreign = granules.is_foreign[first]
    if is_foreign.all() or not is_foreign.any():
        return None
    limit = _MAX_FEATURE_VALUES // (X.shape[1] * (X.shape[1] + 1) // 2)
    rare, common = sorted((np.flatnonzero(is_foreign), np.flatnonzero(~is_foreign)), key=len)
    rare = subsample(rare, max(1, limit // 2))
    kept = np.sort(np.concatenate([rare, subsample(common, max(1, limit - len(rare)))]))
    first, copies, is_foreign = first[kept], copies[kept], is_foreign[kept]

    differences = X[granules.centres[first]] - X[granules.members[first]]
    differences /= np.sqrt(np.average(squared_norms(differences), weights=copies)) or 1
    totals = np.bincount(is_foreign, copies)[is_foreign.astype(int)]
    return Pairs(differences, is_foreign, cost * len(X) * copies / (2 * totals))


def solve_pairs(pairs: Pairs, tol: float, max_iter: int, seed: int) -> tuple[Floats, float, int]:
    """Minimise (|M|^2 + b^2)/2 + sum c max(0, 1 - h (z'Mz - b)); return M, b and the passes."""
    z = pairs.differences
    rows, columns = np.triu_indices(z.shape[1])
    doubling = np.where(rows == columns, 1, np.sqrt(2))
    features = np.take(z, rows, axis=1)
    features *= np.take(z, columns, axis=1)
    features *= doubling
    svm = LinearSVC(loss="hinge", dual=True, tol=tol, max_iter=max_iter, random_state=seed)
    svm.fit(features, pairs.is_foreign, sample_weight=pairs.costs)
    metric = np.zeros((z.shape[1], z.shape[1]))
    metric[rows, columns] = metric[columns, rows] = svm.coef_[0] / doubling
    return metric, float(-svm.intercept_[0]), svm.n_iter_


def nearest_metric(matrix: Floats) -> Floats:
    """Drop the negative eigenvalues and scale to trace d; give the identity if none is left."""
    values, vectors = linalg.eigh(matrix)
    values = np.maximum(values, 0)
    if values.sum() <= 1e-12 * np.abs(matrix).max():
        return np.eye(len(matrix))
    return (vectors * (values * len(values) / values.sum())) @ vectors.T


def metric_root(metric: Floats) -> Floats:
    """Return the symmetric L with L L' = `metric`, so that X L has its distances."""
    values, vectors = linalg.eigh(metric)
    return (vectors * np.sqrt(np.maximum(values, 0))) @ vectors.T
