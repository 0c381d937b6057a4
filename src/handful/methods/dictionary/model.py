"""One dictionary with its decision functions: costs, objective and gradients."""

from dataclasses import dataclass

import numpy as np

from handful.core.lasso import lasso_codes
from handful.core.types import Floats, Indices
from handful.methods.dictionary.coding import supervised_codes


def plain_codes(X: Floats, atoms: Floats, sparsity: float) -> Floats:
    """Minimise |x - aD|^2 + sparsity |a|_1 for each row."""
    return lasso_codes(atoms @ atoms.T, X @ atoms.T, sparsity / 2, X.shape[1])


def log_softmax(scores: Floats) -> Floats:
    """Along the last axis. SciPy's spends longer on its checks than a batch takes to code."""
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


@dataclass(frozen=True)
class Explanation:
    """By sample and assumed class: the codes, the log-probabilities that they give, the costs."""

    codes: Floats
    log_probabilities: Floats
    costs: Floats
    unsettled: int


@dataclass(frozen=True)
class Model:
    """The scores are f_c = z'W_c a + b_c, where z is the sample if bilinear, and else 1.

    `weights` is indexed by z, atom and class. Training changes the arrays in place.
    """

    atoms: Floats
    weights: Floats
    biases: Floats
    is_bilinear: bool
    sparsity: float
    fidelity: float

    def context(self, X: Floats) -> Floats:
        return X if self.is_bilinear else np.ones((len(X), 1))

    def sample_weights(self, X: Floats) -> Floats:
        """Return each sample's weights, atoms by classes."""
        flat = self.context(X) @ self.weights.reshape(len(self.weights), -1)
        return flat.reshape(len(X), *self.weights.shape[1:])

    def scores(self, X: Floats, codes: Floats) -> Floats:
        """Return f for one code per sample."""
        return (codes[:, None, :] @ self.sample_weights(X))[:, 0] + self.biases

    def weight_gradient(self, X: Floats, by_atom_and_class: Floats) -> Floats:
        """Carry a gradient in each sample's weights back to `weights`."""
        return (self.context(X).T @ by_atom_and_class.reshape(len(X), -1)).reshape(
            self.weights.shape
        )

    def explain(self, X: Floats, tol: float) -> Explanation:
        """Code each sample once for each class. The costs leave out the |x|^2 that all share."""
        gram, correlations, V = self.atoms @ self.atoms.T, X @ self.atoms.T, self.sample_weights(X)
        plain = lasso_codes(gram, correlations, self.sparsity / 2, X.shape[1])
        codes, unsettled = supervised_codes(
            gram, correlations, plain, V, self.biases, self.sparsity, self.fidelity, tol
        )
        logs = log_softmax(codes @ V + self.biases)
        misfit = (codes.reshape(-1, len(gram)) @ gram).reshape(codes.shape) - 2 * correlations[
            :, None
        ]
        coding = (codes * misfit + self.sparsity * np.abs(codes)).sum(axis=2)
        costs = self.fidelity * coding - np.diagonal(logs, axis1=1, axis2=2)
        return Explanation(codes, logs, costs, unsettled)

    def objective(
        self, X: Floats, labels: Indices, mu: float, ridge: float, tol: float
    ) -> tuple[float, list[Floats]]:
        """Return J and its gradients in the atoms, the weights and the biases."""
        found, truth = self.explain(X, tol), np.eye(len(self.biases))[labels]
        beliefs = log_softmax(-found.costs)
        own_cost = (truth * found.costs).sum() + self.fidelity * np.vdot(X, X)
        value = (-mu * (truth * beliefs).sum() + (1 - mu) * own_cost) / len(X)

        shares = (truth - mu * np.exp(beliefs))[:, :, None] / len(X)
        errors = shares * (np.exp(found.log_probabilities) - np.eye(len(self.biases)))
        weighted, n_atoms = shares * found.codes, len(self.atoms)
        moments = weighted.reshape(-1, n_atoms).T @ found.codes.reshape(-1, n_atoms)
        gradients = [
            2 * self.fidelity * (moments @ self.atoms - weighted.sum(axis=1).T @ X),
            self.weight_gradient(X, found.codes.transpose(0, 2, 1) @ errors)
            + 2 * ridge * self.weights,
            errors.sum(axis=(0, 1)),
        ]
        return float(value + ridge * np.vdot(self.weights, self.weights)), gradients
