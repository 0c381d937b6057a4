"""Exact lasso codes of many signals against one dictionary, by homotopy on its Gram matrix.

Dictionaries of images are so coherent that coordinate descent crawls. Following the solution
from the largest useful penalty down takes about as many steps as the code has atoms.
"""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from handful.core.compiled import compiled
from handful.core.threads import in_parallel, shares
from handful.core.types import Floats, Indices

_DEPENDENT = 1e-10
_STEPS_PER_ATOM = 20
_ATOMS_WORTH_A_THREAD = 10_000


def lasso_codes(gram: Floats, correlations: Floats, penalty: float, max_rank: int) -> Floats:
    """Minimise 0.5 |x - a D|^2 + penalty |a|_1 for each signal x.

    `gram` is D D', `correlations` holds one x D' per row, and `max_rank` bounds the rank of D.
    """
    codes = np.zeros(correlations.shape)
    rank = min(max_rank, len(gram))
    unfinished = sum(
        in_parallel(
            lambda rows: _code_all(gram, correlations[rows], penalty, rank, codes[rows]),
            shares(len(codes), max(1, _ATOMS_WORTH_A_THREAD // len(gram))),
        )
    )
    if unfinished:
        message = f"Lasso coding stopped early on {unfinished} of {len(codes)} samples."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return codes


@compiled(nogil=True)
def _code_all(gram: Floats, correlations: Floats, penalty: float, rank: int, codes: Floats) -> int:
    factor = np.empty((rank + 1, rank + 1))
    unfinished = 0
    for row in range(len(codes)):
        if not _follow_path(gram, correlations[row].copy(), penalty, factor, codes[row]):
            unfinished += 1
    return unfinished


@compiled(fastmath={"reassoc", "contract"}, error_model="numpy")
def _follow_path(gram: Floats, slack: Floats, penalty: float, factor: Floats, code: Floats) -> bool:
    """Fill the all-zero `code`, and say whether the path reached `penalty`.

    `slack` starts as x D' and tracks the residual's correlations. `factor` is room for the
    Cholesky factor of the active atoms' Gram matrix.
    """
    n_atoms, rank = len(gram), len(factor) - 1
    active = np.empty(rank + 1, np.intp)
    direction = np.empty(rank + 1)
    drift = np.empty(n_atoms)
    free = np.ones(n_atoms, np.bool_)
    size, level, entering = 0, 0.0, -1
    for atom in range(n_atoms):
        if abs(slack[atom]) > level:
            level, entering = abs(slack[atom]), atom
    if level <= penalty:
        return True

    for _ in range(_STEPS_PER_ATOM * (n_atoms + 1)):
        if entering >= 0:
            free[entering] = False
            if size < rank and _extend(factor, gram, active, size, entering):
                active[size] = entering
                size += 1
        for i in range(size):
            direction[i] = 1.0 if slack[active[i]] > 0 else -1.0
        _solve(factor, size, direction)
        drift[:] = 0.0
        for i in range(size):
            row, weight = gram[active[i]], direction[i]
            for atom in range(n_atoms):
                drift[atom] += weight * row[atom]

        step, entering, leaving = level - penalty, -1, -1
        for atom in range(n_atoms):
            # An atom joins when its correlation meets the falling level, from either side.
            rising, falling = 1 - drift[atom], 1 + drift[atom]
            if level - slack[atom] < step * rising and rising > _DEPENDENT and free[atom]:
                step, entering = max(level - slack[atom], 0.0) / rising, atom
            if level + slack[atom] < step * falling and falling > _DEPENDENT and free[atom]:
                step, entering = max(level + slack[atom], 0.0) / falling, atom
        for i in range(size):
            shrinking = direction[i] * slack[active[i]] < 0
            if shrinking and abs(code[active[i]] / direction[i]) < step:
                step, entering, leaving = abs(code[active[i]] / direction[i]), -1, i

        for i in range(size):
            code[active[i]] += step * direction[i]
        for atom in range(n_atoms):
            slack[atom] -= step * drift[atom]
        level -= step
        if leaving >= 0:
            code[active[leaving]] = 0.0
            _remove(factor, active, size, leaving)
            size -= 1
            # Atoms that depended on the one that left may now be needed.
            free[:] = True
            for i in range(size):
                free[active[i]] = False
        elif entering < 0:
            return True
    return False


@compiled(fastmath={"reassoc", "contract"}, error_model="numpy")
def _extend(factor: Floats, gram: Floats, active: Indices, size: int, atom: int) -> bool:
    """Add `atom` to the factor, unless the active atoms already span it."""
    pivot = gram[atom, atom]
    for i in range(size):
        value = gram[atom, active[i]]
        for j in range(i):
            value -= factor[i, j] * factor[size, j]
        factor[size, i] = value / factor[i, i]
        pivot -= factor[size, i] ** 2
    factor[size, size] = np.sqrt(max(pivot, 0.0))
    return pivot > _DEPENDENT * gram[atom, atom]


@compiled(error_model="numpy")
def _remove(factor: Floats, active: Indices, size: int, slot: int) -> None:
    """Delete a row of the factor, and restore its triangle with Givens rotations."""
    for i in range(slot, size - 1):
        active[i] = active[i + 1]
        for j in range(i + 2):
            factor[i, j] = factor[i + 1, j]
    for i in range(slot, size - 1):
        length = np.hypot(factor[i, i], factor[i, i + 1])
        cosine, sine = factor[i, i] / length, factor[i, i + 1] / length
        for j in range(i, size - 1):
            left, right = factor[j, i], factor[j, i + 1]
            factor[j, i] = cosine * left + sine * right
            factor[j, i + 1] = cosine * right - sine * left


@compiled(fastmath={"reassoc", "contract"}, error_model="numpy")
def _solve(factor: Floats, size: int, values: Floats) -> None:
    for i in range(size):
        value = values[i]
        for j in range(i):
            value -= factor[i, j] * values[j]
        values[i] = value / factor[i, i]
    for i in range(size - 1, -1, -1):
        value = values[i] / factor[i, i]
        values[i] = value
        for j in range(i):
            values[j] -= factor[i, j] * value
