"""MGML (Zhu, Hu, Zuo and Yang 2014), as we reconstruct it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import optimize
from sklearn.utils import check_random_state

from handful.core.checks import check_between, check_choice, check_count
from handful.core.folds import draw_folds
from handful.core.neighbours import nearest, nearest_others, vote
from handful.core.types import Array, Floats, Indices, Mask, Seed
from handful.methods.metric.base import MetricLearner
from handful.methods.metric.granules import Granules, granulate
from handful.methods.metric.pair_svm import metric_root, nearest_metric, solve_pairs, weighted_pairs
from handful.methods.quality.copies import find_copies

_FOLDS = 3
_WEIGHT_RIDGE = 0.1
_SUM_TO_ONE = 1e4


class MGML(MetricLearner):
    """Multi-granularity metric learning (MGML): one metric for each size of neighbourhood.

    The metrics' k-NN decisions vote. `transform` applies the weighted mean of the metrics.

    Up to 60 features are standardised first, if `standardise`. More are taken for an image or an
    embedding, and reduced to 40 principal components instead.

    Parameters
    ----------
    granularities : sequence of int
        The sizes k of the neighbourhoods.
    granules : {"nearest", "radius"}
        A sample's k nearest, or as in the paper all within a radius that holds k on average (here
        at most 5 k).
    C : float
        The cost, for each sample, in the support vector machine (SVM) that learns a metric.
    shrinkage : float
        The share of the Euclidean metric that is mixed into each learned one.
    weighting : {"leave_one_out", "out_of_fold", "equal"}
        Which decisions the vote's weights are fitted to. Out-of-fold ones cost three more fits.
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    standardise : bool
        Scale each feature to unit variance first. Ignored past 60 features.
    tol : float
        The SVM solver's stopping tolerance.
    max_iter : int
        The most passes of the SVM solver.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    components_ : array of shape (n_outputs, n_features)
        The learned map, with the standardising or reduction: `transform` is
        `(X - mean_) @ components_.T`.
    mean_ : array of shape (n_features,)
        The mean of the training samples.
    metrics_ : array of shape (n_granularities, d, d)
        The metrics, in the standardised or reduced space; each has trace d.
    weights_ : array of shape (n_granularities,)
        Each metric's weight in the vote; they sum to one.
    margins_ : array of shape (n_granularities, 2)
        The granule margin before and after learning.
    n_iter_ : int
        The most passes that any of the SVMs took.

    References
    ----------
    Our reconstruction of Zhu, Hu, Zuo and Yang, Multi-granularity distance metric learning via
    neighborhood granule margin maximization, Information Sciences 282, 2014. We had only its
    opening pages.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> model = handful.MGML().fit(X[::2], y[::2])
    >>> model.score(X[1::2], y[1::2]) > 0.85, model.transform(X).shape
    (True, (150, 4))
    """

    def __init__(
        self,
        granularities: Sequence[int] = (4, 6, 10, 16),
        granules: str = "nearest",
        C: float = 10.0,
        shrinkage: float = 0.1,
        weighting: str = "leave_one_out",
        n_neighbors: int = 3,
        standardise: bool = True,
        tol: float = 0.1,
        max_iter: int = 1000,
        random_state: Seed = 0,
    ) -> None:
        self.granularities = granularities
        self.granules = granules
        self.C = C
        self.shrinkage = shrinkage
        self.weighting = weighting
        self.n_neighbors = n_neighbors
        self.standardise = standardise
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    def _check_parameters(self) -> None:
        super()._check_parameters()
        for size in np.ravel(self.granularities).tolist() or [None]:
            check_count("Each of granularities", size)
        check_choice("granules", self.granules, ("nearest", "radius"))
        check_choice("weighting", self.weighting, ("leave_one_out", "out_of_fold", "equal"))
        check_between("C", self.C, 0)
        if self.shrinkage != 0:
            check_between("shrinkage", self.shrinkage, 0, 1)
        check_between("tol", self.tol, 0)
        check_count("max_iter", self.max_iter)

    def _learn(self, X: Floats, y: Indices) -> Floats:
        seed = check_random_state(self.random_state).randint(2**31)
        self.n_iter_ = 1
        granules, self.metrics_ = self._metrics(X, y, seed)
        self._roots = [metric_root(metric) for metric in self.metrics_]
        pairs = zip(granules, self._roots, strict=True)
        self.margins_ = np.array([(own.margin(X), own.margin(X @ root)) for own, root in pairs])
        self.weights_ = margin_weights(self._correct(X, y, seed))
        return metric_root(np.tensordot(self.weights_, self.metrics_, axes=1))

    def _metrics(self, X: Floats, y: Indices, seed: int) -> tuple[list[Granules], Floats]:
        sizes = np.ravel(self.granularities).tolist()
        granules = granulate(X, y, sizes, by_radius=self.granules == "radius")
        identity = np.eye(X.shape[1])
        metrics = np.stack([identity] * len(sizes))
        for metric, own in zip(metrics, granules, strict=True):
            if pairs := weighted_pairs(X, own, self.C):
                matrix, _, passes = solve_pairs(pairs, self.tol, self.max_iter, seed)
                metric += (1 - self.shrinkage) * (nearest_metric(matrix) - identity)
                self.n_iter_ = max(self.n_iter_, passes)
        return granules, metrics

    def _correct(self, X: Floats, y: Indices, seed: int) -> Mask:
        """Say, for each sample and metric, whether its decision is right."""
        correct = np.ones((len(X), len(self._roots)), dtype=bool)
        if self.weighting == "leave_one_out":
            for column, root in enumerate(self._roots):
                correct[:, column] = vote(nearest_others(X @ root, self.n_neighbors)[0], y) == y
        elif self.weighting == "out_of_fold" and len(X) >= _FOLDS:
            rng, copies = np.random.RandomState(seed), find_copies(X, y).groups
            for rows, held_out in draw_folds(
                y, _FOLDS, rng, copies=copies, always_train="singletons"
            ):
                train, labels = X[rows], y[rows]
                for column, metric in enumerate(self._metrics(train, labels, seed)[1]):
                    root = metric_root(metric)
                    neighbours, _ = nearest(X[held_out] @ root, train @ root, self.n_neighbors)
                    correct[held_out, column] = vote(neighbours, labels) == y[held_out]
        return correct

    def predict_each(self, X: Any) -> Array:
        """Return each metric's own decision, in one column per granularity."""
        X = self._check_queries(X)
        return self._labels[np.column_stack([self._votes(X, root) for root in self._roots])]

    def _predict(self, X: Floats) -> Indices:
        totals = np.zeros((len(X), len(self._labels)))
        for weight, root in zip(self.weights_, self._roots, strict=True):
            totals[np.arange(len(X)), self._votes(X, root)] += weight
        return np.round(totals, 6).argmax(axis=1)


def margin_weights(correct: Mask) -> Floats:
    """Minimise |1 - Gw|^2 / n + 0.1 |w|^2 on the simplex, where G is +1 if right and -1 if not."""
    n, count = correct.shape
    system = [(2.0 * correct - 1) / np.sqrt(n), np.sqrt(_WEIGHT_RIDGE) * np.eye(count)]
    targets = [np.full(n, 1 / np.sqrt(n)), np.zeros(count), np.array([_SUM_TO_ONE])]
    weights = optimize.nnls(
        np.vstack([*system, np.full(count, _SUM_TO_ONE)]), np.concatenate(targets)
    )[0]
    return weights / weights.sum()
