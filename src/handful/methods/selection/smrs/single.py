"""SMRS (Elhamifar, Sapiro and Vidal 2012): one coding, and its highest row norms."""

import numpy as np

from handful.core.blocks import row_blocks
from handful.core.budget import Budget
from handful.core.checks import check_between
from handful.core.ties import ascending, descending
from handful.core.types import Floats, Indices, Mask
from handful.methods.selection.base import BudgetedSelector, Pool
from handful.methods.selection.smrs.problem import Coding, Problem
from handful.methods.selection.smrs.solver import Solver


class SMRS(BudgetedSelector):
    """Sparse modelling representative selection (SMRS): keeps the samples that code the rest.

    It keeps the samples that the others lean on most in a row-sparse self-representation.
    `solve_smrs` states the problem.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    alpha : float
        Larger values let more samples take part in the coding; 2 to 50 is usual.
    max_row_sparsity : float or None
        Reject, as far as the budget allows, the samples whose row-sparsity index is higher: they
        code little but themselves. The paper uses 0.16; None rejects nothing.
    solver : {"newton", "cvxpy"}
        The exact reduction, or the slow reference that finds the whole coefficient matrix.
    tol : float
        The relative duality gap at which the "newton" solver stops.
    max_iter : int
        The most passes that "newton" makes over the samples. Reaching it short of `tol` gives a
        `ConvergenceWarning`.
    thinning : float or None
        Let each representative, from the best down, demote its nearest lower ones: as many as
        make up this share of its distances to all of them. The authors' code has 0.05.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, best first.
    rejected_ : dict
        The rows that were found unfit to be chosen, each with its reason.

    References
    ----------
    Elhamifar, Sapiro and Vidal, CVPR 2012. The implementation and its solver are ours.

    Examples
    --------
    >>> X = np.array([[1, 1], [0, 0], [2, 1], [6, 0], [1, 2], [0, 6]])
    >>> sorted(handful.SMRS(budget=3, alpha=20).fit(X).indices_.tolist())  # The corners.
    [1, 3, 5]
    """

    _is_thread_safe = True

    def __init__(
        self,
        budget: Budget = 25,
        alpha: float = 5.0,
        max_row_sparsity: float | None = None,
        solver: str = "newton",
        tol: float = 1e-6,
        max_iter: int = 100,
        thinning: float | None = None,
    ) -> None:
        self.budget = budget
        self.alpha = alpha
        self.max_row_sparsity = max_row_sparsity
        self.solver = solver
        self.tol = tol
        self.max_iter = max_iter
        self.thinning = thinning

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_between("alpha", self.alpha, 0)
        if self.max_row_sparsity is not None:
            check_between("max_row_sparsity", self.max_row_sparsity, 0, 1)
        if self.thinning is not None:
            check_between("thinning", self.thinning, 0, 1)
        self._solver = Solver(self.solver, self.tol, self.max_iter)

    def _choose(self, pool: Pool, count: int) -> Indices:
        solution = self._solver.solve(Problem(pool.X), self.alpha)
        ranking = solution.ranking()
        if self.max_row_sparsity is not None:
            sparsity = row_sparsity(solution.coding)
            order = descending(sparsity)[: len(ranking) - count]
            outliers = solution.coding.support[order[sparsity[order] > self.max_row_sparsity]]
            self.rejected_.update(dict.fromkeys(pool.rows[outliers].tolist(), "sparse row"))
            ranking = ranking[~np.isin(ranking, outliers)]
        if self.thinning is not None:
            leaders = ranking[solution.weights[ranking] > 0]
            is_demoted = np.isin(ranking, leaders[near_a_better(pool.X[leaders], self.thinning)])
            ranking = ranking[np.argsort(is_demoted, kind="stable")]
        return ranking[:count]


def near_a_better(ranked: Floats, share: float) -> Mask:
    """Mark the rows that are among the nearest of an earlier row, which is itself unmarked."""
    is_marked = np.zeros(len(ranked), dtype=bool)
    for row, sample in enumerate(ranked):
        if not is_marked[row]:
            distances = np.linalg.norm(ranked - sample, axis=1)
            order = ascending(distances)
            nearer = np.cumsum(distances[order]) - distances[order]
            near = order[nearer < share * distances.sum()]
            is_marked[near[near > row]] = True
    return is_marked


def row_sparsity(coding: Coding) -> Floats:
    """Return an index for each sample of the support: 0 if all use it alike, 1 if one does."""
    n = coding.problem.n_samples
    index = np.empty(len(coding.support))
    for indices in row_blocks(len(index), n):
        sizes = np.abs(coding.coefficients(indices))
        total = sizes.sum(axis=1)
        index[indices] = (n * sizes.max(axis=1) - total) / ((n - 1) * total)
    return index
