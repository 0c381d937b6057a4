"""The SMRS problem, reduced exactly from n^2 unknowns to one weight a candidate.

docs/methods/smrs.md derives the formulas; the comments here give its symbols.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg

from handful.core.distances import row_blocks, squared_norms
from handful.core.linear import principal_axes
from handful.core.types import Floats, Indices


class Problem:
    """The samples to be represented, centred, scaled and rotated onto their principal axes."""

    def __init__(self, X: Floats) -> None:
        # Subtracting a row first makes identical rows exactly zero, which the mean does not.
        centred = X - X[0]
        centred -= centred.mean(axis=0)
        self.scale = float(np.sqrt(squared_norms(centred).mean())) or 1.0
        centred /= self.scale
        self.spectrum, axes = principal_axes(centred)  # w
        self.samples = centred @ axes  # Y
        self.n_samples, self.rank = self.samples.shape

    @cached_property
    def largest_penalty(self) -> float:
        """The largest row norm of YY' (lambda0), which alpha divides."""
        squares = np.einsum("ij,ij,j->i", self.samples, self.samples, self.spectrum)
        return float(np.sqrt(squares.max()))


class Coding:
    """The best coding of all samples for fixed positive `weights` on the `support` rows."""

    def __init__(self, problem: Problem, penalty: float, support: Indices, weights: Floats) -> None:
        self.problem, self.penalty = problem, penalty
        self.support, self.weights = support, weights  # t
        self.total = float(weights.sum())  # tau
        self.centre = weights @ problem.samples[support] / self.total  # m

        spread = np.sqrt(weights)[:, None] * (problem.samples[support] - self.centre)
        self._is_low_rank = len(support) < problem.rank
        gram = spread @ spread.T if self._is_low_rank else spread.T @ spread
        gram.flat[:: len(gram) + 1] += penalty
        root, _ = linalg.lapack.dtrtri(linalg.cholesky(gram, lower=True, check_finite=False), 1)
        if self._is_low_rank:  # Woodbury: P = (I - F'F) / lambda
            self._factor = root @ spread
            diagonal = (1 - squared_norms(self._factor.T)) / penalty
        else:  # P = F'F
            self._factor = root
            diagonal = squared_norms(root.T)
        offset = self.centre @ self._precondition(self.centre) + 1 / self.total
        self.loss = float(diagonal @ problem.spectrum + problem.n_samples * offset)  # L
        self.value = self.loss + self.total  # phi

    def _precondition(self, offsets: Floats) -> Floats:
        """Multiply rows by P."""
        projected = (offsets @ self._factor.T) @ self._factor
        return (offsets - projected) / self.penalty if self._is_low_rank else projected

    def _terms(self, rows: Indices | slice) -> tuple[Floats, Floats, Floats]:
        """Return d, e and b."""
        offsets = self.problem.samples[rows] - self.centre
        errors = self._precondition(offsets)
        return offsets, errors, 1 / self.total - errors @ self.centre

    def scores(self, rows: Indices) -> Floats:
        """Return s: a candidate above 1 wants more weight, and one below 1 wants less."""
        squares = np.empty(len(rows))
        for block in row_blocks(len(rows), self.problem.rank):
            _, errors, biases = self._terms(rows[block])
            errors *= errors
            squares[block] = errors @ self.problem.spectrum + self.problem.n_samples * biases**2
        return np.sqrt(squares)

    def derivatives(self, rows: Indices) -> tuple[Floats, Floats]:
        """Return the gradient and the Hessian of `value` in the weights of `rows`."""
        offsets, errors, biases = self._terms(rows)
        stretched = errors * np.sqrt(self.problem.spectrum)
        products = stretched @ stretched.T + self.problem.n_samples * np.outer(biases, biases)
        return 1 - products.diagonal(), 2 * (offsets @ errors.T + 1 / self.total) * products

    def bounds(self, largest_score: float) -> tuple[float, float]:
        """Return this coding's objective, and a lower bound on the optimum."""
        scores = self.scores(self.support)
        misfit = self.loss - self.weights @ scores**2  # Q
        excess = max(1.0, largest_score)  # M
        primal = misfit / 2 + self.weights @ scores
        dual = self.loss / excess - misfit / (2 * excess**2)
        return float(self.penalty * primal), float(self.penalty * dual)

    def residual_norms(self) -> Floats:
        """Return how far each sample lies from its reconstruction."""
        blocks = row_blocks(self.problem.n_samples, self.problem.rank)
        squares = np.concatenate([squared_norms(self._terms(rows)[1]) for rows in blocks])
        return self.problem.scale * self.penalty * np.sqrt(squares)

    def coefficients(self, places: Indices | slice) -> Floats:
        """Return the rows of C for some places in the support."""
        _, errors, biases = self._terms(self.support[places])
        return self.weights[places, None] * (errors @ self.problem.samples.T + biases[:, None])


@dataclass(frozen=True)
class Solution:
    """A coding, the scores of the candidates that it was chosen from, and its certificate."""

    coding: Coding
    candidates: Indices
    scores: Floats
    objective: float
    gap: float

    @classmethod
    def certify(cls, coding: Coding, candidates: Indices) -> "Solution":
        """Score the ascending `candidates`, and measure the relative duality gap."""
        scores = coding.scores(candidates)
        primal, dual = coding.bounds(scores.max())
        return cls(coding, candidates, scores, primal, max(0.0, (primal - dual) / primal))

    @property
    def weights(self) -> Floats:
        """Each sample's row norm in C."""
        places = np.searchsorted(self.candidates, self.coding.support)
        weights = np.zeros(self.coding.problem.n_samples)
        weights[self.coding.support] = self.coding.weights * self.scores[places]
        return weights

    def ranking(self) -> Indices:
        """Order the candidates by weight, then by how near they are to having one, then by row."""
        weights = self.weights[self.candidates]
        keys = -np.round(self.scores, 4), -np.round(weights / weights.max(), 4)
        return self.candidates[np.lexsort(keys)]
