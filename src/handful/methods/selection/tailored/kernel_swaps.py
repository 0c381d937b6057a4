"""Swaps picks while that lowers the loss of a kernel ridge model that is trained on them.

Picks are revisited a block at a time. Conditioning on all the other picks leaves a small ridge
problem, in which adding a candidate c changes every sample's scores by `cov[c] * step[c]`. So two
products price all candidates, and no state drifts between blocks.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import linalg
from scipy.optimize import minimize_scalar

from handful.core.blocks import row_blocks
from handful.core.progress import tracked
from handful.core.types import Array, Floats, Indices
from handful.methods.selection.swapping import Field
from handful.methods.selection.tailored.kernels import Kernel

_BLOCK = 16
_TILE = 768
_CHECKED = 4
_DRAWS_PER_SWEEP = 12
_CALIBRATION_ROWS = 3000


@dataclass(frozen=True)
class Covariances:
    """Those of the candidates with the samples, `base - weights @ known`, never formed whole."""

    base: Array
    weights: Array
    known: Array

    def __getitem__(self, candidates: Indices) -> Array:
        return self.base[candidates] - self.weights[candidates] @ self.known

    def moments(self, linear: Array, quadratic: Array) -> tuple[Array, Array]:
        """Return `cov @ linear.T` and `cov**2 @ quadratic.T`, by tiles that stay in the cache."""
        first = second = np.zeros((len(self.base), len(linear)), np.float32)
        for start in range(0, self.base.shape[1], _TILE):
            tile = slice(start, start + _TILE)
            cov = self.weights @ self.known[:, tile]
            np.subtract(self.base[:, tile], cov, out=cov)
            first = first + cov @ linear[:, tile].T
            second = second + np.square(cov, out=cov) @ quadratic[:, tile].T
        return first, second


class ClassLoss:
    """The sum of -sqrt(softmax(beta * scores)[label]). It is bounded, so wrong labels cannot rule.

    Scores have a row per class and a column per sample.
    """

    def __init__(self, y: Indices, max_sharpness: float) -> None:
        self._y, self._max_sharpness, self._beta = y, max_sharpness, 1.0
        self._n_classes = int(y.max()) + 1

    def targets(self, rows: Indices) -> Floats:
        return (self._y[rows, None] == np.arange(self._n_classes)) - 1 / self._n_classes

    def calibrate(self, scores: Array, rows: Indices) -> None:
        """Fit beta by likelihood."""

        def surprise(beta: float) -> float:
            self._beta = float(beta)
            return -float(np.log(self._of_label(scores, rows) + 1e-6).mean())

        bounds, options = (1, self._max_sharpness), {"xatol": 0.2}
        self._beta = float(minimize_scalar(surprise, bounds=bounds, options=options).x)

    def influence(self, scores: Array, rows: Indices) -> Floats:
        """Return how much each sample is worth scoring: the root of its loss's slope."""
        own = self._of_label(scores, rows)
        return np.sqrt(np.sqrt(own) * (1 - own) + 1e-4)

    def best(
        self,
        scores: Array,
        cov: Covariances,
        steps: Array,
        rows: Indices,
        weights: Array,
        held: Indices,
    ) -> int:
        """Price all candidates to second order, then check the best and `held[0]` exactly."""
        shares, own = self._softmax(scores), (self._y[rows], np.arange(len(rows)))
        pull = weights * np.sqrt(shares[own])
        slope = shares * pull
        curvature = slope * (1 - shares)
        slope[own] -= pull
        first, second = cov.moments(slope, curvature)
        change = (first * steps + self._beta / 2 * second * steps**2).sum(axis=1)
        change[held] = np.inf
        best = np.argsort(change, kind="stable")[: min(_CHECKED, len(steps) - len(held))]
        checked = np.concatenate([held[:1], best])
        gains = [
            np.sqrt(self._of_label(scores + step[:, None] * own, rows)) @ weights
            for step, own in zip(steps[checked], cov[checked], strict=True)
        ]
        return int(checked[np.argmax(gains)])

    def _of_label(self, scores: Array, rows: Indices) -> Array:
        powers = self._powers(scores)
        return powers.take(self._y[rows] * len(rows) + np.arange(len(rows))) / powers.sum(axis=0)

    def _softmax(self, scores: Array) -> Array:
        shares = self._powers(scores)
        shares /= shares.sum(axis=0)
        return shares

    def _powers(self, scores: Array) -> Array:
        # In place, this takes a third of the time of scipy's softmax, and is much of the search.
        powers = scores - scores.max(axis=0)
        powers *= self._beta
        return np.exp(np.maximum(powers, -50, out=powers), out=powers)


class SquaredLoss:
    """The squared error of a standardised target, for which the pricing is exact."""

    def __init__(self, values: Floats) -> None:
        self._values = ((values - values.mean()) / (values.std() or 1)).astype(np.float32)

    def targets(self, rows: Indices) -> Floats:
        return self._values[rows, None].astype(np.float64)

    def calibrate(self, scores: Array, rows: Indices) -> None:
        """There is nothing to fit."""

    def influence(self, scores: Array, rows: Indices) -> Floats:
        return np.abs(scores[0] - self._values[rows]) + 0.3

    def best(
        self,
        scores: Array,
        cov: Covariances,
        steps: Array,
        rows: Indices,
        weights: Array,
        held: Indices,
    ) -> int:
        step, errors = steps[:, 0], weights * (scores[0] - self._values[rows])
        first, second = cov.moments(errors[None], weights[None])
        change = 2 * step * first[:, 0] + step**2 * second[:, 0]
        change[held[1:]] = np.inf
        return int(change.argmin())


@dataclass
class KernelSwaps:
    """The search. `weights` are what each sample counts for, and `strata` its class.

    Its loss is over `n_rows` samples: past that, over a weighted draw of the influential ones.
    Each block of picks is offered `n_candidates`.
    """

    kernel: Kernel
    ridge: float
    loss: ClassLoss | SquaredLoss
    weights: Floats
    strata: Indices
    field: Field
    n_rows: int
    n_candidates: int
    rng: np.random.RandomState

    def sweeps(self, picks: Indices) -> Iterator[Indices]:
        """Yield the picks after each visit to all of them, until a visit changes none."""
        picks, before = picks.copy(), picks[:0]
        while not np.array_equal(picks, before):
            before, influence = picks.copy(), self._influence(picks)
            scored, chances = self.field.scored, _chances(influence[self.field.scored], self.n_rows)
            is_sampled, blocks = len(scored) > self.n_rows, self._blocks(picks)
            # A draw that is often renewed cannot be overfitted.
            lifetime = 1 + len(blocks) // (_DRAWS_PER_SWEEP if is_sampled else 1)
            for turn, slots in enumerate(tracked(blocks, "Swapping")):
                if turn % lifetime == 0:
                    drawn = self.rng.random_sample(len(scored)) < chances
                    rows, to_rows = scored[drawn], self.kernel(picks, scored[drawn])
                    weights = (self.weights[rows] / chances[drawn]).astype(np.float32)
                free = np.setdiff1d(self.field.candidates[self.strata[picks[slots[0]]]], picks)
                keys = self.rng.exponential(size=len(free)) / (influence[free] if is_sampled else 1)
                offered = np.concatenate(
                    [picks[slots], free[np.argsort(keys)[: self.n_candidates]]]
                )
                if len(free):
                    chosen, to_rows[slots] = self._refill(
                        picks, slots, offered, rows, to_rows, weights
                    )
                    picks[slots] = chosen
            yield picks.copy()

    def _influence(self, picks: Indices) -> Floats:
        coefficients = self._solve(picks, self.loss.targets(picks)).T.astype(np.float32)
        everything, sample = np.arange(len(self.strata)), self.rng.permutation(self.field.scored)
        sample = sample[:_CALIBRATION_ROWS]
        self.loss.calibrate(coefficients @ self.kernel(picks, sample), sample)
        blocks = (everything[block] for block in row_blocks(len(everything), len(picks)))
        parts = [self.loss.influence(coefficients @ self.kernel(picks, r), r) for r in blocks]
        return self.weights * np.concatenate(parts)

    def _blocks(self, picks: Indices) -> list[Indices]:
        movable, blocks = np.flatnonzero(~np.isin(picks, self.field.fixed)), []
        for class_id in np.unique(self.strata[picks[movable]]):
            slots = self.rng.permutation(movable[self.strata[picks[movable]] == class_id])
            blocks += np.array_split(slots, -(-len(slots) // max(_BLOCK, len(picks) // 20)))
        return [blocks[index] for index in self.rng.permutation(len(blocks))]

    def _solve(self, picks: Indices, right: Floats) -> Floats:
        gram = self.kernel(picks, picks) + self.ridge * np.eye(len(picks))
        return linalg.lu_solve(linalg.lu_factor(gram, check_finite=False), right)

    def _refill(
        self,
        picks: Indices,
        slots: Indices,
        offered: Indices,
        rows: Indices,
        to_rows: Array,
        weights: Array,
    ) -> tuple[Indices, Array]:
        """Choose each slot's pick anew among `offered`; return those, and their kernel rows."""
        m, others = len(offered), np.delete(picks, slots)
        cross, own = self.kernel(others, offered), self.kernel(offered, rows)
        solved = self._solve(others, np.hstack([cross, self.loss.targets(others)]))
        spread = np.zeros((len(picks), solved.shape[1]), np.float32)  # Spares a copy of `to_rows`.
        spread[np.delete(np.arange(len(picks)), slots)] = solved
        explained = spread.T @ to_rows
        # The first m columns of `left` are covariances among the offered, the rest their errors.
        left = np.hstack([self.kernel(offered, offered), self.loss.targets(offered)])
        left += self.ridge * np.eye(*left.shape) - cross.T @ solved
        base_cov, base_scores = own - explained[:m], explained[m:]

        held = np.arange(len(slots))
        for _ in slots:
            rest = held[1:]
            solved = np.linalg.solve(left[np.ix_(rest, rest)], left[rest])
            after = left - left[rest, :m].T @ solved
            steps = after[:, m:] / np.maximum(after.diagonal()[:m, None], self.ridge)
            solved, known = solved.T.astype(np.float32), base_cov[rest]
            scores, cov = base_scores + solved[m:] @ known, Covariances(base_cov, solved[:m], known)
            best = self.loss.best(scores, cov, steps.astype(np.float32), rows, weights, held)
            held = np.append(rest, best)
        return offered[held], own[held]


def _chances(influence: Floats, count: int) -> Floats:
    """Return chances in proportion to `influence`, that draw about `count`; or all 1."""
    if len(influence) <= count:
        return np.ones(len(influence))
    for _ in range(5):  # Each round hands on what the certain ones cannot take.
        influence = np.minimum(1, influence * count / influence.sum())
    return influence
