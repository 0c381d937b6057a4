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
    """Takes the pivots of a pivoted QR: each pick is the farthest from the span of the earlier."""

    _is_thread_safe = True

    def _choose(self, pool: Pool, count: int) -> Indices:
        return _in_rounds(pool.X, count, lambda X, wanted: _deflate(X, wanted, squared_norms))


class GreedyColumns(BudgetedSelector):
    """Each pick is the sample whose direction explains most of what is still unexplained."""

    _is_thread_safe = True

    def _choose(self, pool: Pool, count: int) -> Indices:
        return _in_rounds(
            pool.X, count, lambda X, wanted: _deflate(X @ principal_axes(X)[1], wanted, _explained)
        )


class RandomisedColumns(BudgetedSelector):
    """Samples by leverage, then reduces by pivoted QR (Boutsidis, Mahoney and Drineas 2009).

    Parameters
    ----------
    budget : int, float or mapping
    n_init : int
        The number of draws; the one that leaves the least residual is kept.
    random_state : int, RandomState or None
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
