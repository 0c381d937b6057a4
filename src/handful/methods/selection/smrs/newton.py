"""Solves the reduced SMRS problem by projected Newton steps on a growing working set."""

import numpy as np
from scipy import linalg, optimize

from handful.core.linear import subsample
from handful.core.threads import single_threaded
from handful.core.ties import descending, lowest
from handful.core.types import Floats, Indices
from handful.methods.selection.smrs.problem import Coding, Problem, Solution

_MIN_NEWCOMERS = 40
_MIN_SHORTLIST = 500
_MAX_STEPS = 30
_MAX_HALVINGS = 20
_MAX_ACTIVE_SET_PASSES = 25
_VIOLATION_SHARE = 0.3
_SUFFICIENT_DECREASE = 1e-4
_ROUNDING = 1e-13


def solve_by_newton(
    problem: Problem,
    penalty: float,
    candidates: Indices,
    start: Coding | None,
    tol: float,
    max_iter: int,
) -> Solution:
    """Improve on `start` until the gap is under `tol`, for at most `max_iter` rounds."""
    solution = Solution.certify(_first_coding(problem, penalty, candidates, start), candidates)
    for _ in range(max_iter):
        if solution.gap <= tol:
            break
        coding = solution.coding
        shortlist = max(_MIN_SHORTLIST, 3 * len(coding.support), len(candidates) // 8)
        if len(candidates) > 3 * shortlist:  # Scoring them all is dear: settle the best first.
            best = np.union1d(coding.support, candidates[_highest(solution.scores, shortlist)])
            if len(coding.support) == 1:  # These scores only tell which samples are extreme.
                best = np.union1d(
                    subsample(best, shortlist // 2),
                    [*coding.support, *subsample(candidates, shortlist // 2)],
                )
            coding = solve_by_newton(problem, penalty, best, coding, tol, max_iter).coding
        else:
            with single_threaded():
                coding = _grow(solution, tol)
        solution = Solution.certify(coding, candidates)
    return solution


def _highest(scores: Floats, count: int) -> Indices:
    near = np.flatnonzero(scores >= np.partition(scores, -count)[-count] * (1 - 1e-8))
    return near[descending(scores[near])[:count]]


def _grow(solution: Solution, tol: float) -> Coding:
    """Admit the candidates that most want weight, and descend until they are nearly settled."""
    support, candidates = solution.coding.support, solution.candidates
    outside = np.flatnonzero((solution.scores > 1) & ~np.isin(candidates, support))
    order = descending(solution.scores[outside])[: max(_MIN_NEWCOMERS, len(support))]
    violation = solution.scores[outside].max(initial=1) ** 2 - 1
    target = max(_VIOLATION_SHARE * violation, tol / 2)
    return _descend(solution.coding, np.union1d(support, candidates[outside[order]]), target)


def _first_coding(
    problem: Problem, penalty: float, candidates: Indices, start: Coding | None
) -> Coding:
    if start is not None and (kept := np.isin(start.support, candidates)).any():
        return Coding(problem, penalty, start.support[kept], start.weights[kept])
    central = candidates[[lowest(problem.energies[candidates])]]
    return Coding(problem, penalty, central, np.sqrt([problem.n_samples]))


def _descend(coding: Coding, working: Indices, target: float) -> Coding:
    """Minimise over the `working` rows until no derivative is out by more than `target`."""
    for step in range(_MAX_STEPS):
        weights = np.zeros(len(working))
        weights[np.searchsorted(working, coding.support)] = coding.weights
        gradient, hessian = coding.derivatives(working)
        if step and np.where(weights > 0, np.abs(gradient), -gradient).max() <= target:
            break
        direction = _model_minimum(hessian(), gradient, weights) - weights
        improved = _line_search(coding, working, weights, direction, float(gradient @ direction))
        # Multiplying the weights by their scores is slow, but always descends.
        coding = improved or _recode(coding, working, weights * np.sqrt(1 - gradient))
    return coding


def _recode(coding: Coding, working: Indices, weights: Floats) -> Coding:
    return Coding(coding.problem, coding.penalty, working[weights > 0], weights[weights > 0])


def _line_search(
    coding: Coding, working: Indices, weights: Floats, direction: Floats, slope: float
) -> Coding | None:
    if slope >= 0:
        return None
    for length in 0.5 ** np.arange(_MAX_HALVINGS):
        moved = weights + length * direction
        if moved.max() > 0:
            trial = _recode(coding, working, moved)
            allowed = _SUFFICIENT_DECREASE * length * slope + _ROUNDING * coding.value
            if trial.value - coding.value <= allowed:
                return trial
    return None


def _model_minimum(hessian: Floats, gradient: Floats, weights: Floats) -> Floats:
    """Minimise the quadratic model over non-negative weights."""
    hessian.flat[:: len(hessian) + 1] *= 1 + 1e-9
    pull = hessian @ weights - gradient
    free = (weights > 0) | (gradient < 0)
    try:
        for _ in range(_MAX_ACTIVE_SET_PASSES):
            block = hessian[free].compress(free, axis=1).T
            factor = linalg.cho_factor(block, lower=True, overwrite_a=True, check_finite=False)
            minimum = np.zeros(len(weights))
            minimum[free] = linalg.cho_solve(factor, pull[free], check_finite=False)
            next_free = np.where(free, minimum > 0, hessian @ minimum < pull)
            if (next_free == free).all():
                return minimum
            free = next_free
        # In two or three dimensions the active set can cycle.
        root = linalg.cholesky(hessian, check_finite=False)
        return optimize.nnls(root, linalg.solve_triangular(root, pull, trans="T"))[0]
    except (linalg.LinAlgError, RuntimeError):
        return weights  # No direction: the caller takes its safe step instead.
