"""Supervised sparse codes: for each class, the code that best explains a sample as that class."""

import numpy as np

from handful.core.compiled import compiled
from handful.core.threads import in_parallel, shares
from handful.core.types import Floats

_MAX_SWEEPS = 200
_CODES_WORTH_A_THREAD = 500


def supervised_codes(
    gram: Floats,
    correlations: Floats,
    plain: Floats,
    weights: Floats,
    biases: Floats,
    sparsity: float,
    fidelity: float,
    tol: float,
) -> tuple[Floats, int]:
    """Minimise logsumexp(f) - f_c + fidelity (|x - aD|^2 + sparsity |a|_1), f = aV + b.

    `weights` holds each sample's V, atoms by classes, and `plain` its lasso code, to start from.
    Return the codes by sample, class and atom, and how many of them had not settled.
    """
    codes = np.repeat(plain[:, None, :], len(biases), axis=1)
    slack = plain @ gram - correlations
    # The loss ignores what all classes share, and without it the curvature bound is tighter.
    centred = weights - weights.mean(axis=2, keepdims=True)

    def descend(rows: slice) -> int:
        return _descend(
            gram, slack[rows], centred[rows], biases, sparsity, fidelity, tol, codes[rows]
        )

    pieces = shares(len(codes), max(1, _CODES_WORTH_A_THREAD // len(biases)))
    return codes, sum(in_parallel(descend, pieces))


@compiled(nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def _descend(
    gram: Floats,
    start_slack: Floats,
    weights: Floats,
    biases: Floats,
    sparsity: float,
    fidelity: float,
    tol: float,
    codes: Floats,
) -> int:
    """Coordinate descent, on a quadratic bound of the loss that each sweep renews."""
    n_atoms, n_classes = len(gram), len(biases)
    slack, curvature = np.empty(n_atoms), np.empty(n_atoms)
    scores, errors = np.empty(n_classes), np.empty(n_classes)
    unsettled = 0
    for sample in range(len(codes)):
        V = weights[sample]
        for atom in range(n_atoms):
            curvature[atom] = gram[atom, atom] + 1e-12
            for c in range(n_classes):
                curvature[atom] += V[atom, c] ** 2 / (4 * fidelity)
        for label in range(n_classes):
            code = codes[sample, label]
            for c in range(n_classes):
                scores[c] = biases[c]
            for atom in range(n_atoms):
                slack[atom] = start_slack[sample, atom]
                for c in range(n_classes):
                    scores[c] += code[atom] * V[atom, c]

            largest = np.inf
            for _ in range(_MAX_SWEEPS):
                _softmax_errors(scores, label, errors)
                largest = 0.0
                for atom in range(n_atoms):
                    pull = 0.0
                    for c in range(n_classes):
                        pull += V[atom, c] * errors[c]
                    target = curvature[atom] * code[atom] - slack[atom] - pull / (2 * fidelity)
                    shrunk = max(abs(target) - sparsity / 2, 0.0) / curvature[atom]
                    change = np.copysign(shrunk, target) - code[atom]
                    if change != 0:
                        code[atom] += change
                        largest = max(largest, abs(change))
                        for other in range(n_atoms):
                            slack[other] += change * gram[atom, other]
                        for c in range(n_classes):
                            scores[c] += change * V[atom, c]
                            errors[c] += change * V[atom, c] / 2
                if largest < tol:
                    break
            unsettled += largest >= tol
    return unsettled


@compiled(error_model="numpy")
def _softmax_errors(scores: Floats, label: int, errors: Floats) -> None:
    top, total = scores.max(), 0.0
    for c in range(len(scores)):
        errors[c] = np.exp(scores[c] - top)
        total += errors[c]
    for c in range(len(scores)):
        errors[c] /= total
    errors[label] -= 1
