"""Finds wrong labels: a probability for each sample, and the class that it seems to be.

A softmax of three leave-one-out opinions gives the true class, and a model of the noise turns that
into the given label. Both are fitted to the given labels, by EM. Where classes overlap, the softmax
is soft and disagreement costs little; only labels that contradict a sure opinion raise the noise.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import linalg, optimize
from scipy.special import expit, log_softmax, logit, logsumexp, softmax
from sklearn.metrics import cohen_kappa_score

from handful.core.blocks import row_blocks, take_rows
from handful.core.linear import subsample
from handful.core.progress import tracked
from handful.core.types import Floats, Indices, Mask
from handful.methods.quality.opinions import Opinions

_WEAK_DOUBT = 0.1
_LEAST_CLASS_SIZE = 5
_FITTED_SCORES = 300_000
_LEAST_FITTED_ROWS = 1000
_ROUNDS = 40
_PENALTY = 0.1
_HIGHEST_RATE = 0.5  # Past it, being always wrong would pass for knowledge.
# Poor features explain so many misses, with so little agreement, as well as wrong labels do.
_HIGH_RATE, _LOW_KAPPA = 0.15, 1 / 3
_LEAST_LISTED = 0.2
_PRIOR_WEIGHTS = (1, 4, 16, 64, 256)


@dataclass(frozen=True)
class LabelDoubts:
    """For each sample: the log odds that its label is wrong, and the likeliest other class or -1.

    `clarity` is the probability of its likeliest class, whatever its label. `is_reliable` is
    False if the features predict the labels too poorly to call any of them wrong.
    """

    log_odds: Floats
    suggested: Indices
    clarity: Floats
    is_reliable: bool = False

    @classmethod
    def none(cls, n_samples: int) -> "LabelDoubts":
        return cls(np.full(n_samples, -np.inf), np.full(n_samples, -1), np.ones(n_samples))


def doubt_labels(X: Floats, y: Indices) -> LabelDoubts:
    """Judge each label by the other samples. A class too small to learn is taken on trust."""
    doubts, rows = LabelDoubts.none(len(y)), np.flatnonzero(np.bincount(y)[y] >= _LEAST_CLASS_SIZE)
    classes, y = np.unique(y[rows], return_inverse=True)
    if len(classes) < 2:
        return doubts
    opinions, limit = Opinions(take_rows(X, rows), y), _FITTED_SCORES // len(classes)
    fitted = subsample(np.argsort(y, kind="stable"), max(limit, _LEAST_FITTED_ROWS))
    model = _NoiseModel(np.bincount(y))
    parts = [model.fit(opinions(fitted), y[fitted])]
    if not model.is_informed:  # Labels that nothing predicts cannot be told to be wrong.
        return doubts
    rest = np.setdiff1d(np.arange(len(y)), fitted)
    blocks = [rest[block] for block in row_blocks(len(rest), max(4 * len(classes), 500))]
    parts += [model.judge(opinions(own), y[own]) for own in tracked(blocks, "Judging labels")]
    odds, standing, suggested, clarity = (
        np.concatenate(column) for column in zip(*parts, strict=True)
    )

    # Odds rest on the rivals' scores, which err together with people. A label's own score is a
    # second, steadier ranking; the blend is brought back to the scale of the odds.
    odds = _rescaled(odds + _rescaled(standing, odds), odds)
    if model.is_weak:  # Only the ranking is worth keeping.
        odds -= max(odds.max() - logit(_WEAK_DOUBT), 0)
    order = rows[np.concatenate([fitted, rest])]
    doubts.log_odds[order], doubts.suggested[order] = odds, classes[suggested]
    doubts.clarity[order] = clarity
    return replace(doubts, is_reliable=not model.is_weak)


def worth_reviewing(probabilities: Floats) -> Mask:
    """Mark the likeliest errors, as many as give the best expected F1."""
    ranked = np.sort(probabilities)[::-1]
    expected = np.cumsum(ranked) / (np.arange(1, len(ranked) + 1) + ranked.sum())
    return probabilities >= max(ranked[expected.argmax()], _LEAST_LISTED)


class _NoiseModel:
    """A label is wrong at one `rate`; `confusions[true, given]` counts where the errors go."""

    def __init__(self, sizes: Indices) -> None:
        self._log_sizes = np.log(sizes) - np.log(sizes).mean()
        self._by_size = sizes / (sizes.sum() - sizes[:, None])
        self._weights, self._rate = np.array([2.0, 2.0, 2.0, 0.0]), 0.2
        self._confusions, self._prior_weight = np.zeros(self._by_size.shape), 1

    def fit(self, scores: Floats, y: Indices) -> tuple[Floats, Floats, Indices, Floats]:
        """Fit, and `judge` the same samples."""
        self._spreads = scores.std(axis=(0, 1)) + 1e-300
        terms, is_given = self._terms(scores), np.eye(scores.shape[1], dtype=bool)[y]
        errors = np.zeros(is_given.shape)
        for update in [self._newton_step] * _ROUNDS + [self._sharpen] * (_ROUNDS // 2):
            beliefs, chances = softmax(terms @ self._weights, axis=1), self._chances(y, errors)
            joint, self._prior_weight = max(
                ((beliefs * chances(w), w) for w in _PRIOR_WEIGHTS),
                key=lambda option: np.log(option[0].sum(axis=1)).sum(),
            )
            posterior = joint / joint.sum(axis=1, keepdims=True)
            errors = np.where(is_given, 0, posterior)
            self._rate = min((errors.sum() + 0.5) / (len(y) + 1), _HIGHEST_RATE)
            self._confusions = errors.T @ is_given
            update(terms, beliefs, posterior)
        shares = np.bincount(y)[y] / len(y)
        gain = np.log(joint.sum(axis=1) / shares).sum()
        self.is_informed = gain > len(self._weights) * np.log(len(y)) / 2  # By Schwarz's criterion.
        kappa = cohen_kappa_score(y, beliefs.argmax(axis=1))
        self.is_weak = self._rate > _HIGH_RATE and kappa < _LOW_KAPPA
        return self.judge(scores, y, errors)

    def judge(
        self, scores: Floats, y: Indices, errors: Floats | float = 0
    ) -> tuple[Floats, Floats, Indices, Floats]:
        """Return the log odds of an error, minus the label's score, the best rival and clarity."""
        logits, given = self._terms(scores) @ self._weights, (np.arange(len(y)), y)
        beliefs = log_softmax(logits, axis=1)
        joint = beliefs + np.log(self._chances(y, errors)(self._prior_weight))
        right, joint[given] = joint[given], -np.inf
        odds = logsumexp(joint, axis=1) - right
        return odds, -logits[given], joint.argmax(axis=1), np.exp(beliefs.max(axis=1))

    def _terms(self, scores: Floats) -> Floats:
        sizes = np.broadcast_to(self._log_sizes, scores.shape[:2])
        return np.dstack([scores / self._spreads, sizes])

    def _chances(self, y: Indices, errors: Floats | float) -> Callable[[int], Floats]:
        """Return, for a prior's weight, the chance of each sample's label under each true class.

        The sample's own `errors` are left out of the counts, or it would vouch for itself.
        """
        counts, prior = (self._confusions.T[y] - errors).clip(0), self._by_size.T[y]
        totals = self._confusions.sum(axis=1) - errors

        def with_prior(weight: int) -> Floats:
            chances = self._rate * (counts + weight * prior) / (totals + weight)
            chances[np.arange(len(y)), y] = 1 - self._rate
            return chances

        return with_prior

    def _newton_step(self, terms: Floats, beliefs: Floats, posterior: Floats) -> None:
        flat, means = terms.reshape(beliefs.size, -1), np.einsum("ik,ikt->it", beliefs, terms)
        hessian = (flat.T * beliefs.ravel()) @ flat - means.T @ means
        root = linalg.cholesky(hessian + _PENALTY * np.eye(flat.shape[1]))
        gradient = (posterior - beliefs).ravel() @ flat - _PENALTY * self._weights
        # No weight is negative: leaving a sample out tilts every opinion against its own label,
        # and an opinion that knows nothing else would give that label away.
        goal = root @ self._weights + linalg.solve_triangular(root.T, gradient, lower=True)
        step = optimize.nnls(root, goal)[0] - self._weights
        self._weights = self._weights + step / max(1, np.abs(step).max())

    def _sharpen(self, terms: Floats, beliefs: Floats, posterior: Floats) -> None:
        """Grow as sure as the contests between the two likeliest classes allow.

        A softmax that is fitted to all classes passes a batch of careless labels off as doubt.
        """
        top = np.argsort(-beliefs, axis=1, kind="stable")[:, :2]
        leads = -np.diff(np.take_along_axis(terms @ self._weights, top, axis=1))[:, 0]
        wins, losses = np.take_along_axis(posterior, top, axis=1).T
        penalty, chances = _PENALTY * self._weights @ self._weights + 1e-12, expit(leads)
        slope = (wins - (wins + losses) * chances) @ leads - penalty
        curvature = ((wins + losses) * chances * (1 - chances)) @ leads**2 + penalty
        self._weights = self._weights * (1 + np.clip(slope / curvature, 0, 1))


def _rescaled(scores: Floats, log_odds: Floats) -> Floats:
    """Shift and stretch `scores` into the log odds that agree best with the given ones."""
    design, targets = np.column_stack([scores, np.ones(len(scores))]), expit(log_odds)

    def loss(line: Floats) -> tuple[float, Floats]:
        logits = design @ line
        value = np.logaddexp(0, logits).sum() - targets @ logits
        return value, (expit(logits) - targets) @ design

    return design @ optimize.minimize(loss, np.zeros(2), jac=True).x
