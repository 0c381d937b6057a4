"""Column-subset selection: picks that span their class. Samples are used uncentred."""

from collections.abc import Callable

import numpy as np
from scipy import linalg

from handful.core.budget import Budget
from handful.core.checks import check_count
from handful.core.distances import squared_norms
from handful.core.linear import principal_axes
from handful.core.ties import highest, lowest
from handful.core.types import Floats, Indices, Seed
from handful.methods.selection.base import BudgetedSelector, Pool

_EXHAUSTED = 1e-12


class RRQR(BudgetedSelector):
    """Rank-revealing QR (RRQR): each pick is the farthest from the span of the earlier ones.

    The picks are the pivots of a pivoted QR. Samples are used uncentred. Once the picks span their
    class, it starts again on the rest.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that they were picked.

    References
    ----------
    Pivoted QR stands in for Chan's algorithm. Our approximation, written from descriptions of the
    method, not from the original paper.

    Examples
    --------
    >>> X = np.array([[5, 0], [4, 0], [3, 0], [0, 1]])
    >>> handful.RRQR(budget=2).fit(X).indices_.tolist()  # The longest, then a new direction.
    [0, 3]
    """

    _is_thread_safe = True

    def _choose(self, pool: Pool, count: int) -> Indices:
        return _in_rounds(pool.X, count, lambda X, wanted: _deflate(X, wanted, squared_norms))


class GreedyColumns(BudgetedSelector):
    """Each pick is the sample whose direction explains most of what is still unexplained.

    Samples are used uncentred. Once the picks span their class, it starts again on the rest.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that they were picked.

    References
    ----------
    Greedy column-subset selection. Our implementation, written from descriptions of the method, not
    from the original paper.

    Examples
    --------
    >>> X = np.array([[0, 5], [4, 1], [4, 0], [4, -1]])
    >>> handful.GreedyColumns(budget=1).fit(X).indices_.tolist()  # Typical, not the longest.
    [2]
    """

    _is_thread_safe = True

    def _choose(self, pool: Pool, count: int) -> Indices:
        return _in_rounds(
            pool.X, count, lambda X, wanted: _deflate(X @ principal_axes(X)[1], wanted, _explained)
        )


class RandomisedColumns(BudgetedSelector):
    """Draws samples by their leverage, then reduces the draw to the budget by pivoted QR.

    Samples are used uncentred. Once the picks span their class, it starts again on the rest.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    n_init : int
        The number of draws; the one that leaves the least residual is kept.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that they were picked.

    References
    ----------
    Boutsidis, Mahoney and Drineas 2009. Our approximation, written from descriptions of the method,
    not from the original paper.

    Examples
    --------
    >>> X = np.array([[5, 0], [4, 0], [3, 0], [0, 1]])
    >>> X_kept, _ = handful.RandomisedColumns(budget=2).fit_resample(X)
    >>> int(np.linalg.matrix_rank(X_kept))  # The picks span the data.
    2
    """

    _is_thread_safe = True

    def __init__(self, budget: Budget = 25, n_init: int = 40, random_state: Seed = 0) -> None:
        self.budget = budget
        self.n_init = n_init
        self.random_state = random_state

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_count("n_init", self.n_init)

    def _choose(self, pool: Pool, count: int) -> Indices:
        return _in_rounds(pool.X, count, lambda X, wanted: self._best_draw(X, wanted, pool.rng))

    def _best_draw(self, X: Floats, count: int, rng: np.random.RandomState) -> list[int]:
        spectrum, axes = principal_axes(X)
        X, count = X @ axes, min(count, len(spectrum))
        vectors = X[:, :count] / np.sqrt(spectrum[:count])
        leverage = np.maximum(squared_norms(vectors), _EXHAUSTED)
        size = min(len(X), max(2 * count, int(count * np.log(count))))
        draws, residuals = [], []
        for _ in range(self.n_init):
            drawn = np.sort(rng.choice(len(X), size, replace=False, p=leverage / leverage.sum()))
            scaled = vectors[drawn] / np.sqrt(leverage[drawn, None])
            draws.append(drawn[_deflate(scaled, count, squared_norms)])
            residuals.append(-spectrum @ squared_norms(linalg.orth(X[draws[-1]].T)))
        return draws[lowest(np.array(residuals))].tolist()


def _in_rounds(X: Floats, count: int, choose: Callable[[Floats, int], list[int]]) -> Indices:
    """Once the picks span everything, start again on the samples that are left."""
    picks: list[int] = []
    while len(picks) < count:
        rest = np.setdiff1d(np.arange(len(X)), picks)
        picks += rest[choose(X[rest], count - len(picks))].tolist()
    return np.array(picks)


def _deflate(X: Floats, count: int, score: Callable[[Floats], Floats]) -> list[int]:
    """Repeatedly take the best-scoring residual and project it out, up to the rank of `X`."""
    residuals = X.copy()
    floor = _EXHAUSTED * squared_norms(X).max()
    picks: list[int] = []
    while len(picks) < count and (alive := squared_norms(residuals) > floor).any():
        picks.append(highest(np.where(alive, score(residuals), -1)))
        direction = residuals[picks[-1]] / np.linalg.norm(residuals[picks[-1]])
        residuals -= np.outer(residuals @ direction, direction)
    return picks


def _explained(residuals: Floats) -> Floats:
    energies = np.einsum("ij,ij->i", residuals @ (residuals.T @ residuals), residuals)
    return energies / np.maximum(squared_norms(residuals), np.finfo(float).tiny)
