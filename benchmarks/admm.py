"""The ADMM that the authors of SMRS published, written from its description."""

import numpy as np

from handful.core.types import Floats


def solve_by_admm(
    X: Floats, alpha: float = 5.0, tol: float = 1e-7, max_steps: int = 5000
) -> Floats:
    """Return the coefficient matrix, with the authors' settings and stopping rule."""
    Y, n, rho = X - X.mean(axis=0), len(X), alpha
    gram = Y @ Y.T
    pull = gram * alpha / np.linalg.norm(gram, axis=1).max() + rho
    inverse = np.linalg.inv(pull + rho * np.eye(n))
    C, U, v = np.zeros((n, n)), np.zeros((n, n)), np.zeros(n)
    for _ in range(max_steps):
        Z = inverse @ (pull + rho * C - U + v)
        C = Z + U / rho
        C *= np.maximum(0, 1 - 1 / (rho * np.linalg.norm(C, axis=1, keepdims=True) + 1e-300))
        U += rho * (Z - C)
        v += rho * (shortfall := 1 - Z.sum(axis=0))
        if np.abs(Z - C).mean() < tol and np.abs(shortfall).mean() < tol:
            break
    return C


def objective(X: Floats, C: Floats, penalty: float) -> float:
    Y = X - X.mean(axis=0)
    return float(np.square(Y - C.T @ Y).sum() / 2 + penalty * np.linalg.norm(C, axis=1).sum())
