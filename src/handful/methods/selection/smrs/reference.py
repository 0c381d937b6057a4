"""Solves the SMRS problem as it is stated, with cvxpy. Slow, and independent of the reduction."""

from dataclasses import replace

import numpy as np

from handful.core.memory import require_memory
from handful.core.types import Indices
from handful.methods.selection.smrs.problem import Coding, Problem, Solution

_ZERO_WEIGHT = 1e-6
_BYTES_PER_NONZERO = 200


def solve_by_cvxpy(problem: Problem, penalty: float, candidates: Indices) -> Solution:
    """Find the full coefficient matrix with an interior-point method."""
    require_memory(
        _BYTES_PER_NONZERO * len(candidates) * problem.n_samples * (problem.rank + 2),
        f"The cvxpy solver on {problem.n_samples:,} samples",
        'solver="newton" needs memory linear in the number of samples.',
    )
    import cvxpy as cp  # A second of start-up that the default solver should not pay.

    C = cp.Variable((len(candidates), problem.n_samples))
    misfit = cp.sum_squares(problem.samples - C.T @ problem.samples[candidates])
    objective = misfit / 2 + penalty * cp.sum(cp.norm(C, 2, axis=1))
    value = cp.Problem(cp.Minimize(objective), [cp.sum(C, axis=0) == 1]).solve(
        solver=cp.CLARABEL, tol_gap_abs=1e-9, tol_gap_rel=1e-9, tol_feas=1e-9
    )
    weights = np.linalg.norm(np.asarray(C.value), axis=1)
    used = weights > _ZERO_WEIGHT * weights.max()
    coding = Coding(problem, penalty, candidates[used], weights[used])
    return replace(Solution.certify(coding, candidates), objective=float(value))
