"""D-SMRS: our reconstruction of Dornaika and Kamal Aldine (2015), and its literal reading."""

import numpy as np

from handful.core.budget import Budget
from handful.core.checks import check_between, check_choice
from handful.core.linear import centred_axes, subsample
from handful.core.types import Floats, Indices
from handful.methods.selection.base import BudgetedSelector, Pool
from handful.methods.selection.screening import ScreeningSelector
from handful.methods.selection.smrs.kernel import kernel_features
from handful.methods.selection.smrs.problem import Problem, Solution
from handful.methods.selection.smrs.solver import Solver

_LINEAR_ALPHA = 5.0
_KERNEL_ALPHA = 2.0
_MAX_DOUBLINGS = 12
_RANK_PER_PICK = 4
_LOW_RANK = 50
_KERNEL_SAMPLES = 10_000


class DSMRS(ScreeningSelector):
    """Decremental sparse modelling representative selection (D-SMRS).

    It screens out junk, then prunes the candidates in stages while they code all clean samples.
    Each stage solves the problem of `solve_smrs`.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    alpha : float or None
        Larger values let more samples take part in the coding; it is doubled until enough do. By
        default 5 in the linear form and 2 in the kernel form.
    prune_share : float
        The share of the candidates that each stage drops; at least one goes.
    kernel : {"auto", "linear", "rbf"}
        "auto" takes the kernel form for a class that fills a space of too few dimensions, where the
        linear form can only pick extremes. The kernel form works on at most 10,000 evenly spaced
        samples of a class, or twice the budget if that is more.
    screen_threshold : float or None
        The evidence, in robust standard deviations, above which a sample is rejected, as in
        `Screened`. None skips the screen.
    solver : {"newton", "cvxpy"}
        The exact reduction, or the slow reference that finds the whole coefficient matrix.
    tol : float
        The relative duality gap at which the "newton" solver stops.
    max_iter : int
        The most passes that "newton" makes over the samples. Reaching it short of `tol` gives a
        `ConvergenceWarning`.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, best first.
    rejected_ : dict
        The rows that were found unfit to be chosen, each with its reason.
    outlier_scores_ : array of shape (n_samples,)
        The screen's strongest evidence against each row. Not set if the screen is skipped.

    References
    ----------
    Our reconstruction of Dornaika and Kamal Aldine, Decremental Sparse Modeling Representative
    Selection for prototype selection, 2015. We had only its opening pages; what the stages do, the
    kernel form and the solver are ours.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X[7] += 20  # Spoil one row.
    >>> selector = handful.DSMRS(budget=3).fit(X, y)
    >>> np.bincount(y[selector.indices_]).tolist(), 7 in selector.rejected_
    ([3, 3, 3], True)
    """

    _is_thread_safe = True

    def __init__(
        self,
        budget: Budget = 25,
        alpha: float | None = None,
        prune_share: float = 0.1,
        kernel: str = "auto",
        screen_threshold: float | None = 3.0,
        solver: str = "newton",
        tol: float = 1e-6,
        max_iter: int = 100,
    ) -> None:
        self.budget = budget
        self.alpha = alpha
        self.prune_share = prune_share
        self.kernel = kernel
        self.screen_threshold = screen_threshold
        self.solver = solver
        self.tol = tol
        self.max_iter = max_iter

    def _check_parameters(self) -> None:
        super()._check_parameters()
        if self.alpha is not None:
            check_between("alpha", self.alpha, 0)
        check_between("prune_share", self.prune_share, 0, 1)
        check_choice("kernel", self.kernel, ("auto", "linear", "rbf"))
        self._solver = Solver(self.solver, self.tol, self.max_iter)

    def _choose(self, pool: Pool, count: int) -> Indices:
        rows = subsample(np.arange(len(pool.X)), max(_KERNEL_SAMPLES, 2 * count))
        if self.kernel == "rbf" or (self.kernel == "auto" and _is_cramped(pool.X[rows], count)):
            features = kernel_features(pool.X[rows], count)
            return rows[self._prune(Problem(features), self.alpha or _KERNEL_ALPHA, count)]
        return self._prune(Problem(pool.X), self.alpha or _LINEAR_ALPHA, count)

    def _prune(self, problem: Problem, alpha: float, count: int) -> Indices:
        solution, alpha = self._widen(problem, alpha, count)
        ranking = solution.ranking()
        while len(ranking) > count:
            ranking = _survivors(ranking, self.prune_share, count)
            if len(ranking) < len(solution.coding.support):  # Losing idle ones changes nothing.
                solution = self._solver.solve(problem, alpha, np.sort(ranking), solution.coding)
                ranking = solution.ranking()
        return ranking

    def _widen(self, problem: Problem, alpha: float, count: int) -> tuple[Solution, float]:
        """Double alpha until the support reaches `count` or stops growing."""
        solution = self._solver.solve(problem, alpha)
        for _ in range(_MAX_DOUBLINGS):
            size = len(solution.coding.support)
            if size >= count:
                break
            wider = self._solver.solve(problem, 2 * alpha, start=solution.coding)
            # Below the rank a pause is only a gap in the spectrum.
            if problem.rank < len(wider.coding.support) <= size:
                break
            solution, alpha = wider, 2 * alpha
        return solution, alpha


def _is_cramped(X: Floats, count: int) -> bool:
    rank = len(centred_axes(X)[1])
    return rank < min(len(X) - 1, max(_LOW_RANK, _RANK_PER_PICK * count))


def _survivors(ranking: Indices, share: float, count: int) -> Indices:
    return ranking[: max(count, len(ranking) - max(1, int(share * len(ranking))))]


class LiteralDSMRS(BudgetedSelector):
    """The literal reading of decremental sparse modelling representative selection (D-SMRS).

    This ablation drops the lowest row norms from the data itself, and solves again. An outlier
    codes itself and keeps its row, so this walks toward the extremes. Use `DSMRS`.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    alpha : float
        Larger values let more samples take part in the coding. Unlike in `DSMRS`, it is never
        doubled.
    prune_share : float
        The share of the candidates that each stage drops; at least one goes.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, best first.

    References
    ----------
    Our literal reading of Dornaika and Kamal Aldine, Decremental Sparse Modeling Representative
    Selection for prototype selection, 2015. We had only its opening pages, so this may not be their
    method.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X[7] += 20  # Spoil one row.
    >>> 7 in handful.LiteralDSMRS(budget=3).fit(X, y).indices_  # The outlier is picked.
    True
    """

    _is_thread_safe = True

    def __init__(self, budget: Budget = 25, alpha: float = 5.0, prune_share: float = 0.1) -> None:
        self.budget = budget
        self.alpha = alpha
        self.prune_share = prune_share

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_between("alpha", self.alpha, 0)
        check_between("prune_share", self.prune_share, 0, 1)

    def _choose(self, pool: Pool, count: int) -> Indices:
        kept = np.arange(len(pool.X))
        while len(kept) > count:
            kept = np.sort(kept)
            ranking = Solver().solve(Problem(pool.X[kept]), self.alpha).ranking()
            kept = kept[_survivors(ranking, self.prune_share, count)]
        return kept
