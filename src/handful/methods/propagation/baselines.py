"""Classic propagation methods on PLCP's kind of graph, built over all samples."""

from abc import abstractmethod
from typing import Any

import numpy as np
from scipy import sparse

from handful.core.checks import check_between
from handful.core.types import Floats, Mask
from handful.methods.propagation.base import Propagator, balanced, check_balance
from handful.methods.propagation.diffusion import SparseDiffusion
from handful.methods.propagation.graph import (
    adjacency,
    check_bandwidth,
    chosen_bandwidth,
    neighbours_in,
    solve_columns,
)

_LEAK = 1e-6


class _WholeGraph(Propagator):
    bandwidth: float | str | None = None

    def __init__(self, unlabelled: Any = -1, n_neighbors: int = 10) -> None:
        self.unlabelled = unlabelled
        self.n_neighbors = n_neighbors

    def _fit(self) -> None:
        neighbours, gaps = neighbours_in(self._store.offsets, self.n_neighbors)
        self.bandwidth_ = chosen_bandwidth(self.bandwidth, self._store.offsets, gaps)
        labelled = self._y >= 0
        self._spread = np.eye(len(self._labels))[self._y] * labelled[:, None]
        if not labelled.all():
            weights = adjacency(neighbours, gaps, self.bandwidth_)
            self._spread = self._propagate(weights, self._spread, labelled)

    @abstractmethod
    def _propagate(self, weights: sparse.csr_array, given: Floats, labelled: Mask) -> Floats: ...

    def _scores(self) -> Floats:
        return self._spread


def _laplacian(weights: sparse.csr_array) -> sparse.csr_array:
    """A slight leak keeps the system solvable on components that hold no label."""
    return (sparse.diags_array((1 + _LEAK) * weights.sum(axis=1)) - weights).tocsr()


class GFHF(_WholeGraph):
    """Gaussian fields and harmonic functions (GFHF): each score is the mean of its neighbours'.

    Labels spread over a nearest-neighbour graph of all samples, with Gaussian weights.

    Parameters
    ----------
    unlabelled : object
        What `y` holds for a sample without a label. None stands for None, NaN and empty text, and
        suits text labels or a real class -1.
    n_neighbors : int
        Each sample's edges in the graph, and the known samples that `predict` averages.
    balance : "auto", "counts" or bool
        As in `LGC`. "counts" is class-mass normalisation.
    bandwidth : float, "diameter" or None
        As in `PLCP`.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    transduction_ : array of shape (n_samples,)
        A label for every sample, in the order that they came in. Given labels stay.
    label_distributions_ : array of shape (n_samples, n_classes)
        Every sample's probabilities, in the order of `classes_`.
    unreached_ : array of shape (n_samples,)
        Marks the samples that no label reaches; they take the nearest labelled sample's.
    bandwidth_ : float
        The theta of the graph's weights `exp(-d^2 / theta)`.

    References
    ----------
    A published baseline, on the kind of graph that `PLCP` uses. Our implementation; we did not read
    the original paper.

    Examples
    --------
    >>> X = np.array([[0], [1], [2], [3], [10], [11], [12], [13]])
    >>> y = [0, -1, -1, -1, -1, -1, -1, 1]
    >>> handful.GFHF(n_neighbors=3).fit(X, y).transduction_.tolist()
    [0, 0, 0, 0, 1, 1, 1, 1]
    """

    def __init__(
        self,
        unlabelled: Any = -1,
        n_neighbors: int = 10,
        balance: bool | str = False,
        bandwidth: float | str | None = None,
    ) -> None:
        self.unlabelled = unlabelled
        self.n_neighbors = n_neighbors
        self.balance = balance
        self.bandwidth = bandwidth

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_balance(self.balance)
        check_bandwidth(self.bandwidth)

    def _propagate(self, weights: sparse.csr_array, given: Floats, labelled: Mask) -> Floats:
        free, scores = np.flatnonzero(~labelled), np.zeros_like(given)
        scores[free] = solve_columns(_laplacian(weights)[free][:, free], (weights @ given)[free])
        return balanced(scores, self._y, self.balance)


class LGC(_WholeGraph):
    """Label propagation by local and global consistency (LGC).

    Labels spread over a nearest-neighbour graph of all samples, with Gaussian weights.

    Parameters
    ----------
    unlabelled : object
        What `y` holds for a sample without a label. None stands for None, NaN and empty text, and
        suits text labels or a real class -1.
    n_neighbors : int
        Each sample's edges in the graph, and the known samples that `predict` averages.
    alpha : float
        Above 0 and below 1; the nearer to 1, the farther labels travel.
    balance : "auto", "counts" or bool
        True gives every class the same total score. "auto" does unless the labels or the graph show
        that the classes are very unequal. "counts" always follows the counts of the labels.
    bandwidth : float, "diameter" or None
        As in `PLCP`.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    transduction_ : array of shape (n_samples,)
        A label for every sample, in the order that they came in. Given labels stay.
    label_distributions_ : array of shape (n_samples, n_classes)
        Every sample's probabilities, in the order of `classes_`.
    unreached_ : array of shape (n_samples,)
        Marks the samples that no label reaches; they take the nearest labelled sample's.
    bandwidth_ : float
        The theta of the graph's weights `exp(-d^2 / theta)`.

    References
    ----------
    A published baseline, on the kind of graph that `PLCP` uses. Our implementation; we did not read
    the original paper.

    Examples
    --------
    >>> X = np.array([[0], [1], [2], [3], [10], [11], [12], [13]])
    >>> y = [0, -1, -1, -1, -1, -1, -1, 1]
    >>> handful.LGC(n_neighbors=3).fit(X, y).transduction_.tolist()
    [0, 0, 0, 0, 1, 1, 1, 1]
    """

    def __init__(
        self,
        unlabelled: Any = -1,
        n_neighbors: int = 10,
        alpha: float = 0.99,
        balance: bool | str = False,
        bandwidth: float | str | None = None,
    ) -> None:
        self.unlabelled = unlabelled
        self.n_neighbors = n_neighbors
        self.alpha = alpha
        self.balance = balance
        self.bandwidth = bandwidth

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_between("alpha", self.alpha, 0, 0.999999)
        check_balance(self.balance)
        check_bandwidth(self.bandwidth)

    def _propagate(self, weights: sparse.csr_array, given: Floats, labelled: Mask) -> Floats:
        scores = SparseDiffusion(weights, given, self.alpha).scores
        return balanced(scores * ~labelled[:, None], self._y, self.balance)


class PoissonLearning(_WholeGraph):
    """Label propagation in which labels are sources and sinks rather than fixed values.

    Labels spread over a nearest-neighbour graph of all samples, with Gaussian weights. A sample's
    probabilities are the positive parts of its scores, scaled to sum to one.

    Parameters
    ----------
    unlabelled : object
        What `y` holds for a sample without a label. None stands for None, NaN and empty text, and
        suits text labels or a real class -1.
    n_neighbors : int
        Each sample's edges in the graph, and the known samples that `predict` averages.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    transduction_ : array of shape (n_samples,)
        A label for every sample, in the order that they came in. Given labels stay.
    label_distributions_ : array of shape (n_samples, n_classes)
        Every sample's probabilities, in the order of `classes_`.
    unreached_ : array of shape (n_samples,)
        Marks the samples that no label reaches; they take the nearest labelled sample's.
    bandwidth_ : float
        The theta of the graph's weights `exp(-d^2 / theta)`.

    References
    ----------
    A published baseline, on the kind of graph that `PLCP` uses. Our implementation; we did not read
    the original paper.

    Examples
    --------
    >>> X = np.array([[0], [1], [2], [3], [10], [11], [12], [13]])
    >>> y = [0, -1, -1, -1, -1, -1, -1, 1]
    >>> handful.PoissonLearning(n_neighbors=3).fit(X, y).transduction_.tolist()
    [0, 0, 0, 0, 1, 1, 1, 1]
    """

    def _propagate(self, weights: sparse.csr_array, given: Floats, labelled: Mask) -> Floats:
        sources = given - labelled[:, None] * given[labelled].mean(axis=0)
        return solve_columns(_laplacian(weights), sources, tol=1e-6)
