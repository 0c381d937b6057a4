"""The reconstructive start: a dictionary that ignores the labels, then a classifier on it."""

import numpy as np
from scipy import optimize

from handful.core.linear import unit_rows
from handful.core.types import Floats, Indices
from handful.methods.dictionary.model import Model, log_softmax, plain_codes

_ROUNDS = 12
_RIDGE = 1e-4
_MAX_LBFGS_STEPS = 100


def learn_atoms(X: Floats, n_atoms: int, sparsity: float, rng: np.random.RandomState) -> Floats:
    """Alternate lasso coding with least squares on each atom, within the unit ball."""
    atoms = unit_rows(X[rng.choice(len(X), n_atoms, replace=n_atoms > len(X))])
    for _ in range(_ROUNDS):
        codes = plain_codes(X, atoms, sparsity)
        moments, targets = codes.T @ codes, codes.T @ X
        for atom in range(n_atoms):
            if moments[atom, atom] > 0:
                atoms[atom] += (targets[atom] - moments[atom] @ atoms) / moments[atom, atom]
                atoms[atom] /= max(1.0, float(np.linalg.norm(atoms[atom])))
            else:
                atoms[atom] = unit_rows(X[[rng.randint(len(X))]])
    return atoms


def fit_decisions(model: Model, X: Floats, labels: Indices) -> None:
    """Set the weights and biases by logistic regression on the plain codes.

    scikit-learn's would need the bilinear features spelt out: 2 GB for 30,000 small patches.
    """
    codes, truth = plain_codes(X, model.atoms, model.sparsity), np.eye(len(model.biases))[labels]
    cut = model.weights.size

    def objective(parameters: Floats) -> tuple[float, Floats]:
        model.weights.flat[:], model.biases[:] = parameters[:cut], parameters[cut:]
        logs = log_softmax(model.scores(X, codes))
        errors = (np.exp(logs) - truth) / len(X)
        slope = model.weight_gradient(X, codes[:, :, None] * errors[:, None, :])
        value = _RIDGE * parameters[:cut] @ parameters[:cut] / 2 - (truth * logs).sum() / len(X)
        return value, np.append(slope + _RIDGE * model.weights, errors.sum(axis=0))

    start, options = np.zeros(cut + len(model.biases)), {"maxiter": _MAX_LBFGS_STEPS}
    objective(optimize.minimize(objective, start, jac=True, method="L-BFGS-B", options=options).x)
