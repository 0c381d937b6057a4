"""The SMRS problem, reduced exactly from n^2 unknowns to one weight a candidate.

docs/methods/smrs.md derives the formulas; the comments here give its symbols.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg

from handful.core.blocks import row_blocks
from handful.core.distances import squared_norms
from handful.core.linear import centred_axes
from handful.core.threads import in_parallel
from handful.core.types import Floats, Indices

_CACHED_ENTRIES = 2**19


class Problem:
    """The samples to be represented, centred, scaled and rotated onto their principal axes."""

    def __init__(self, X: Floats) -> None:
        centre, spectrum, axes = centred_axes(X)
        self.n_samples, self.rank = len(X), len(spectrum)
        self.scale = float(np.sqrt(spectrum.sum() / len(X))) or 1.0
        self.spectrum, axes = spectrum / self.scale**2, axes / self.scale  # w
        self.samples = np.empty((self.n_samples, self.rank))  # Y
        self.energies = np.empty(self.n_samples)  # The squared row norms of YY'.

        def rotate(rows: slice) -> None:
            rotated = np.matmul(X[rows] - centre, axes, out=self.samples[rows])
            self.energies[rows] = np.square(rotated) @ self.spectrum

        in_parallel(rotate, list(row_blocks(*X.shape, entries=_CACHED_ENTRIES)))
        self.largest_penalty = float(np.sqrt(self.energies.max()))  # lambda0, which alpha divides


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
        root, _ = linalg.lapack.dtrtri(linalg.cholesky(gram.T, lower=True, check_finite=False), 1)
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
        if offsets.ndim == 2 and 2 * len(self._factor) > self.problem.rank:
            return offsets @ self._dense
        projected = (offsets @ self._factor.T) @ self._factor
        return (offsets - projected) / self.penalty if self._is_low_rank else projected

    @cached_property
    def _dense(self) -> Floats:
        product = self._factor.T @ self._factor
        return (np.eye(len(product)) - product) / self.penalty if self._is_low_rank else product

    def _terms(self, rows: Indices | slice) -> tuple[Floats, Floats, Floats]:
        """Return d, e and b."""
        offsets = self.problem.samples[rows] - self.centre
        errors = self._precondition(offsets)
        return offsets, errors, 1 / self.total - errors @ self.centre

    def scores(self, rows: Indices) -> Floats:
        """Return s: a candidate above 1 wants more weight, and one below 1 wants less."""
        problem = self.problem
        blocks: list[slice | Indices] = list(
            row_blocks(len(rows), problem.rank, entries=_CACHED_ENTRIES)
        )
        if len(rows) < problem.n_samples:
            blocks = [rows[block] for block in blocks]
        pieces = in_parallel(
            lambda b: self._scores(problem.samples[b], problem.energies[b]), blocks
        )
        return np.concatenate(pieces)

    def _scores(self, samples: Floats, energies: Floats) -> Floats:
        spectrum, centre = self.problem.spectrum, self.centre
        pull = self._precondition(centre)
        biases = 1 / self.total + centre @ pull - samples @ pull
        if 2 * len(self._factor) > self.problem.rank:
            errors = samples @ self._dense
            errors -= pull
            squares = np.square(errors, out=errors) @ spectrum
        else:  # Expanding the square keeps every intermediate as narrow as the support.
            size, projected = len(self._factor), samples @ self._expansion
            projected -= centre @ self._expansion
            crossed = np.einsum("ij,ij->i", projected[:, :size], projected[:, size:-1])
            distances = energies - 2 * projected[:, -1] - centre**2 @ spectrum
            squares = np.maximum(distances + crossed, 0) / self.penalty**2
        return np.sqrt(squares + self.problem.n_samples * biases**2)

    @cached_property
    def _expansion(self) -> Floats:
        """With W = diag(w): the columns F', (FWF'F - 2FW)' and Wm."""
        stretched = self._factor * self.problem.spectrum
        partner = (stretched @ self._factor.T) @ self._factor - 2 * stretched
        return np.vstack([self._factor, partner, self.problem.spectrum * self.centre]).T

    def derivatives(self, rows: Indices) -> tuple[Floats, Callable[[], Floats]]:
        """Return the gradient of `value` in the weights of `rows`, and a maker of its Hessian."""
        offsets, errors, biases = self._terms(rows)
        scaled = np.column_stack(
            [errors * np.sqrt(self.problem.spectrum), biases * np.sqrt(self.problem.n_samples)]
        )

        def hessian() -> Floats:
            return 2 * (offsets @ errors.T + 1 / self.total) * (scaled @ scaled.T)

        return 1 - squared_norms(scaled), hessian

    def bounds(self, own_scores: Floats, largest_score: float) -> tuple[float, float]:
        """Return this coding's objective and a lower bound on the optimum, given the scores."""
        misfit = self.loss - self.weights @ own_scores**2  # Q
        excess = max(1.0, largest_score)  # M
        primal = misfit / 2 + self.weights @ own_scores
        dual = self.loss / excess - misfit / (2 * excess**2)
        return float(self.penalty * primal), float(self.penalty * dual)

    def coefficients(self, indices: Indices | slice) -> Floats:
        """Return the rows of C for some indices into the support."""
        _, errors, biases = self._terms(self.support[indices])
        return self.weights[indices, None] * (errors @ self.problem.samples.T + biases[:, None])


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
        primal, dual = coding.bounds(
            scores[np.searchsorted(candidates, coding.support)], scores.max()
        )
        return cls(coding, candidates, scores, primal, max(0.0, (primal - dual) / primal))

    @property
    def weights(self) -> Floats:
        """Each sample's row norm in C."""
        indices = np.searchsorted(self.candidates, self.coding.support)
        weights = np.zeros(self.coding.problem.n_samples)
        weights[self.coding.support] = self.coding.weights * self.scores[indices]
        return weights

    def ranking(self) -> Indices:
        """Order the candidates by weight, then by how near they are to having one, then by row."""
        weights = self.weights[self.candidates]
        keys = -np.round(self.scores, 4), -np.round(weights / weights.max(), 4)
        return self.candidates[np.lexsort(keys)]
