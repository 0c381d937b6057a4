"""The entry points to the SMRS solvers."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from handful.core.checks import check_between, check_choice, check_count, check_samples
from handful.core.types import Floats, Indices
from handful.methods.selection.smrs.newton import solve_by_newton
from handful.methods.selection.smrs.problem import Coding, Problem, Solution
from handful.methods.selection.smrs.reference import solve_by_cvxpy


@dataclass(frozen=True)
class Solver:
    """Which solver to use, and when it stops."""

    name: str = "newton"
    tol: float = 1e-6
    max_iter: int = 100

    def __post_init__(self) -> None:
        check_choice("solver", self.name, ("newton", "cvxpy"))
        check_between("tol", self.tol, 0, 1)
        check_count("max_iter", self.max_iter)

    def solve(
        self,
        problem: Problem,
        alpha: float,
        candidates: Indices | None = None,
        start: Coding | None = None,
    ) -> Solution:
        """Represent all samples by the ascending `candidates` (by default, all of them)."""
        penalty = problem.largest_penalty / alpha
        candidates = np.arange(problem.n_samples) if candidates is None else candidates
        if self.name == "cvxpy":
            return solve_by_cvxpy(problem, penalty, candidates)
        solution = solve_by_newton(problem, penalty, candidates, start, self.tol, self.max_iter)
        if solution.gap > self.tol:
            warnings.warn(
                f"SMRS stopped at max_iter={self.max_iter} with a duality gap of "
                f"{solution.gap:.1e}, above tol={self.tol:g}.",
                ConvergenceWarning,
                stacklevel=2,
            )
        return solution


@dataclass(frozen=True)
class SMRSResult:
    """What `solve_smrs` returns.

    Attributes
    ----------
    weights : array of shape (n_samples,)
        Each sample's row norm in the coefficient matrix. Most are exactly zero.
    ranking : array of shape (n_samples,)
        The samples, most representative first.
    objective : float
        The value of the problem at this solution.
    gap : float
        The relative duality gap: `objective` exceeds the optimum by at most this share.
    penalty : float
        The lambda that `alpha` stands for.
    """

    weights: Floats
    ranking: Indices
    objective: float
    gap: float
    penalty: float


def solve_smrs(
    X: Any, alpha: float = 5.0, tol: float = 1e-6, *, solver: str = "newton", max_iter: int = 100
) -> SMRSResult:
    """Solve the sparse modelling representative selection (SMRS) problem.

    With Y the centred rows of `X`, minimise `0.5 |Y - C'Y|^2 + lambda sum_i |C[i]|` over matrices C
    whose columns sum to one. The rows are taken as they are given: repeated ones are not merged.

    Parameters
    ----------
    X : array of shape (n_samples, n_features)
        The samples, one in each row.
    alpha : float
        lambda is the largest row norm of `YY'` divided by `alpha`; larger values use more samples.
    tol : float
        The relative duality gap at which the "newton" solver stops.
    solver : {"newton", "cvxpy"}
        The exact reduction, or the slow reference that finds the whole coefficient matrix.
    max_iter : int
        The most passes that "newton" makes over the samples. Reaching it short of `tol` gives a
        `ConvergenceWarning`.

    Returns
    -------
    result : SMRSResult
        A record of five fields. `weights` holds each sample's row norm in C; most are exactly zero.
        `ranking` lists the samples, most representative first. `objective` is the problem's value
        at this solution, and exceeds the optimum by at most the share `gap`, the relative duality
        gap. `penalty` is the lambda that `alpha` stands for.

    Examples
    --------
    >>> X = np.array([[1, 1], [0, 0], [2, 1], [6, 0], [1, 2], [0, 6]])
    >>> result = handful.solve_smrs(X, alpha=20)
    >>> sorted(result.ranking[:3].tolist())  # The corners of the triangle.
    [1, 3, 5]
    >>> result.gap <= 1e-6
    True
    """
    check_between("alpha", alpha, 0)
    settings = Solver(solver, tol, max_iter)
    problem = Problem(check_samples(X))
    if problem.rank == 0:  # All rows are equal, so the first codes every one exactly.
        weights = np.sqrt(problem.n_samples) * np.eye(1, problem.n_samples)[0]
        return SMRSResult(weights, np.arange(problem.n_samples), 0.0, 0.0, 0.0)
    solution = settings.solve(problem, alpha)
    units = problem.scale**2
    return SMRSResult(
        solution.weights,
        solution.ranking(),
        units * solution.objective,
        solution.gap,
        units * solution.coding.penalty,
    )
