"""The metric learners that MGML is measured against, behind the same preparation and vote."""

import warnings

import numpy as np
from scipy import optimize
from sklearn.exceptions import ConvergenceWarning
from sklearn.neighbors import NeighborhoodComponentsAnalysis
from sklearn.utils import check_random_state

from handful.core.checks import check_between, check_count, class_members
from handful.core.compiled import compiled
from handful.core.distances import DistancesTo, squared_norms
from handful.core.memory import require_memory
from handful.core.neighbours import nearest_others
from handful.core.types import Floats, Indices, Mask, Seed
from handful.methods.metric.base import MetricLearner
from handful.methods.metric.pair_svm import metric_root


class Euclidean(MetricLearner):
    """The preparation and the vote alone: what a learned metric has to beat."""

    def _learn(self, X: Floats, y: Indices) -> Floats:
        return np.eye(X.shape[1])


class NCA(MetricLearner):
    """Neighbourhood components analysis (NCA), as a transformer and a classifier.

    It learns a linear map, and classifies by the vote of the nearest samples under it. Up to 60
    features are standardised first, if `standardise`. More are taken for an image or an embedding,
    and reduced to 40 principal components instead.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    standardise : bool
        Scale each feature to unit variance first. Ignored past 60 features.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    components_ : array of shape (n_outputs, n_features)
        The learned map, with the standardising or reduction: `transform` is
        `(X - mean_) @ components_.T`.
    mean_ : array of shape (n_features,)
        The mean of the training samples.

    References
    ----------
    The map is learned by scikit-learn's `NeighborhoodComponentsAnalysis`; the preparation and the
    vote are ours. We did not read the original paper.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> model = handful.NCA().fit(X[::2], y[::2])
    >>> model.score(X[1::2], y[1::2]) > 0.85, model.transform(X).shape
    (True, (150, 4))
    """

    def _learn(self, X: Floats, y: Indices) -> Floats:
        advice = "MGML needs memory linear in the number of samples."
        require_memory(8 * 5 * len(X) ** 2, f"NCA on {len(X):,} samples", advice)
        return NeighborhoodComponentsAnalysis(init="identity").fit(X, y).components_.T


class LMNN(MetricLearner):
    """Large-margin nearest neighbour (LMNN), by L-BFGS on the linear map.

    Each sample's `n_neighbors` nearest of its class are pulled in, and other classes pushed a unit
    beyond them, with equal weights.

    It learns a linear map, and classifies by the vote of the nearest samples under it. Up to 60
    features are standardised first, if `standardise`. More are taken for an image or an embedding,
    and reduced to 40 principal components instead.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours of its class each sample pulls in, and how many neighbours vote.
    standardise : bool
        Scale each feature to unit variance first. Ignored past 60 features.
    max_iter : int
        The most L-BFGS iterations. Reaching it gives a `ConvergenceWarning`.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    components_ : array of shape (n_outputs, n_features)
        The learned map, with the standardising or reduction: `transform` is
        `(X - mean_) @ components_.T`.
    mean_ : array of shape (n_features,)
        The mean of the training samples.
    n_iter_ : int
        The number of iterations run.

    References
    ----------
    Weinberger and Saul. Our implementation; we did not read the original paper.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> model = handful.LMNN().fit(X[::2], y[::2])
    >>> model.score(X[1::2], y[1::2]) > 0.85, model.transform(X).shape
    (True, (150, 4))
    """

    def __init__(self, n_neighbors: int = 3, standardise: bool = True, max_iter: int = 200) -> None:
        self.n_neighbors = n_neighbors
        self.standardise = standardise
        self.max_iter = max_iter

    def _learn(self, X: Floats, y: Indices) -> Floats:
        check_count("max_iter", self.max_iter)
        # A class that is too small repeats the sample itself, which pulls nothing.
        targets = np.empty((len(X), self.n_neighbors), dtype=np.intp)
        for rows in class_members(y):
            indices, _ = nearest_others(X[rows], self.n_neighbors)
            targets[rows] = np.where(indices >= 0, rows[indices], rows[:, None])
        shape = (X.shape[1], X.shape[1])
        result = optimize.minimize(
            lambda flat: lmnn_objective(flat.reshape(shape), X, y, targets),
            np.eye(X.shape[1]).ravel(),
            jac=True,
            method="L-BFGS-B",
            options={"maxiter": self.max_iter, "ftol": 1e-5},
        )
        self.n_iter_ = max(1, result.nit)
        if result.nit >= self.max_iter:
            warnings.warn(
                f"LMNN stopped at max_iter={self.max_iter}.", ConvergenceWarning, stacklevel=2
            )
        return result.x.reshape(shape)


def lmnn_objective(root: Floats, X: Floats, y: Indices, targets: Indices) -> tuple[float, Floats]:
    """Return the loss and its flat gradient, a block of samples at a time."""
    embedded = X @ root
    value, forces = 0.0, np.zeros(embedded.shape)
    for rows, distances in DistancesTo(embedded).blocks(embedded):
        value += _lmnn_block(distances, rows.start, embedded, y, targets, forces)
    return value / 2, (X.T @ forces).ravel()


@compiled()
def _lmnn_block(
    distances: Floats,
    start: int,
    embedded: Floats,
    y: Indices,
    targets: Indices,
    forces: Floats,
) -> float:
    value, weights = 0.0, np.empty(len(embedded))
    for row in range(len(distances)):
        sample = start + row
        weights[:] = 0.0
        for target in targets[sample]:
            value += distances[row, target]
            weights[target] += 1
            for other in range(len(embedded)):
                violation = 1 + distances[row, target] - distances[row, other]
                if violation > 0 and y[other] != y[sample]:
                    value += violation
                    weights[target] += 1
                    weights[other] -= 1
        for other in range(len(embedded)):
            if weights[other] != 0:
                for i in range(embedded.shape[1]):
                    force = weights[other] * (embedded[sample, i] - embedded[other, i])
                    forces[sample, i] += force
                    forces[other, i] -= force
    return value


class ITML(MetricLearner):
    """Information-theoretic metric learning (ITML), by Bregman projections.

    With c classes it draws `20 c^2` random pairs, at most 5,000, of each kind. Pairs within a class
    are bounded above by the 5th percentile of all the pairs' distances, and pairs across classes
    below by the 95th.

    It learns a linear map, and classifies by the vote of the nearest samples under it. Up to 60
    features are standardised first, if `standardise`. More are taken for an image or an embedding,
    and reduced to 40 principal components instead.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    standardise : bool
        Scale each feature to unit variance first. Ignored past 60 features.
    gamma : float
        The cost of slack: larger values hold the pairs to their bounds more strictly.
    max_iter : int
        The most sweeps over the pairs. Reaching it gives a `ConvergenceWarning`.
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
    n_iter_ : int
        The number of sweeps run.

    References
    ----------
    Davis et al. 2007. Our implementation; we did not read the original paper.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> model = handful.ITML(gamma=0.1).fit(X[::2], y[::2])
    >>> model.score(X[1::2], y[1::2]) > 0.85, model.transform(X).shape
    (True, (150, 4))
    """

    def __init__(
        self,
        n_neighbors: int = 3,
        standardise: bool = True,
        gamma: float = 1.0,
        max_iter: int = 1000,
        random_state: Seed = 0,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.standardise = standardise
        self.gamma = gamma
        self.max_iter = max_iter
        self.random_state = random_state

    def _learn(self, X: Floats, y: Indices) -> Floats:
        check_between("gamma", self.gamma, 0)
        check_count("max_iter", self.max_iter)
        n_classes = y.max() + 1
        count = min(20 * n_classes**2, 5000)
        ends = check_random_state(self.random_state).randint(
            len(X), size=(2, 3 * count * n_classes)
        )
        ends = ends[:, ends[0] != ends[1]]
        is_same = y[ends[0]] == y[ends[1]]
        kept = np.concatenate([np.flatnonzero(kind)[:count] for kind in (is_same, ~is_same)])
        differences = X[ends[0, kept]] - X[ends[1, kept]]
        apart = differences.any(axis=1)
        if not apart.any():
            return np.eye(X.shape[1])
        bounds = np.quantile(squared_norms(differences[apart]), [0.05, 0.95])
        problem = differences[apart], is_same[kept][apart], bounds, float(self.gamma)
        metric, self.n_iter_ = itml_metric(*problem, self.max_iter)
        if self.n_iter_ >= self.max_iter:
            warnings.warn(
                f"ITML stopped at max_iter={self.max_iter}.", ConvergenceWarning, stacklevel=2
            )
        return metric_root(metric)


@compiled()
def itml_metric(
    differences: Floats, is_same: Mask, bounds: Floats, gamma: float, max_iter: int
) -> tuple[Floats, int]:
    """Project the identity onto each pair's bound in turn, until the multipliers settle."""
    size = differences.shape[1]
    metric, image, multipliers = np.eye(size), np.empty(size), np.zeros(len(differences))
    slack = np.where(is_same, bounds[0], bounds[1])
    for sweep in range(1, max_iter + 1):
        moved = 0.0
        for pair, z in enumerate(differences):
            distance, sign = 0.0, 1.0 if is_same[pair] else -1.0
            for i in range(size):
                image[i] = 0.0
                for j in range(size):
                    image[i] += metric[i, j] * z[j]
                distance += image[i] * z[i]
            step = min(
                multipliers[pair], sign * gamma / (gamma + 1) * (1 / distance - 1 / slack[pair])
            )
            if step != 0:
                multipliers[pair] -= step
                moved += abs(step)
                slack[pair] = 1 / (1 / slack[pair] + sign * step / gamma)
                scale = sign * step / (1 - sign * step * distance)
                for i in range(size):
                    for j in range(size):
                        metric[i, j] += scale * image[i] * image[j]
        if moved <= 2e-3 * np.sqrt((multipliers**2).sum()):
            return metric, sweep
    return metric, max_iter
