"""The screen as the first stage of a selector."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np

from handful.core.checks import check_between
from handful.core.types import Indices
from handful.methods.quality.copies import Copies, find_copies
from handful.methods.quality.findings import Findings, examine, one_of_each
from handful.methods.quality.screen import ScreenResult, screen
from handful.methods.selection.base import BudgetedSelector
from handful.methods.selection.samples import Samples
from handful.methods.selection.wrapping import Wrapper

_DOUBTFUL = 2 / 3
_PLENTY = 10


def copies_among(samples: Samples) -> Copies:
    return samples.once("copies", lambda: find_copies(samples.X, samples.y))


def _knowing(samples: Samples, copies: Copies | None, findings: Findings | None) -> Samples:
    for name, known in {"copies": copies, "findings": findings}.items():
        if known is not None and len(samples.X) == samples.n_given:
            samples.once(name, partial(lambda found: found, known))
    return samples


def _screened(samples: Samples, threshold: float) -> ScreenResult:
    y, copies = samples.y, copies_among(samples)
    findings = samples.once("findings", lambda: examine(samples.X, y, copies.groups))
    return samples.once("screen", lambda: screen(findings, copies, y, threshold))


class ScreeningSelector(BudgetedSelector):
    """A budgeted selector that screens first, unless its `screen_threshold` is None."""

    screen_threshold: float | None

    def _check_parameters(self) -> None:
        super()._check_parameters()
        if self.screen_threshold is not None:
            check_between("screen_threshold", self.screen_threshold, 0)

    def refitter(
        self,
        X: Any,
        y: Any = None,
        *,
        include: Any = None,
        exclude: Any = None,
        copies: Copies | None = None,
        findings: Findings | None = None,
    ) -> Callable[[], Self]:
        """Return a function that does as `fit` does, after each change of the budget or effort.

        The screen, and other work that those do not affect, is done once. `copies` and
        `findings` spare the screen its search, if the caller has made it among the same rows.
        """
        samples = self._prepare(X, y, include, exclude)
        return partial(self._fit_prepared, _knowing(samples, copies, findings))

    def rejects(self, X: Any, y: Any, copies: Copies, findings: Findings | None) -> dict[int, str]:
        """Return what `fit` would leave in `rejected_`, without choosing."""
        if self.screen_threshold is None:
            return {}
        samples = _knowing(self._prepare(X, y, None, None), copies, findings)
        return _screened(samples, self.screen_threshold).rejected(self._quotas(samples))

    def _select(self, samples: Samples) -> Indices:
        quotas = self._quotas(samples)
        if self.screen_threshold is not None:
            result = _screened(samples, self.screen_threshold)
            self.rejected_ = result.rejected(quotas)
            self.outlier_scores_ = samples.for_caller(result.scores)
        return self._fill(samples, quotas)

    def _offered(self, samples: Samples, quotas: Indices, share: float = _DOUBTFUL) -> Indices:
        """Offer one of each group of near-copies, where that leaves enough. A class with plenty
        also passes over the rows with `share` of the threshold.
        """
        rows = samples.without(self.rejected_)
        if self.screen_threshold is None:
            return rows
        copies, y = copies_among(samples), samples.y[rows]
        first, twins = one_of_each(copies.groups[rows], y)
        originals = copies.originals[rows]
        is_enough = np.bincount(y[first], minlength=len(quotas)) >= quotas
        is_offered = (originals == originals[first[twins]]) | ~is_enough[y]
        doubts = _screened(samples, self.screen_threshold).doubts[rows]
        is_trusted = doubts <= share * self.screen_threshold
        is_plenty = np.bincount(y[first], is_trusted[first], len(quotas)) >= _PLENTY * quotas
        return rows[is_offered & (is_trusted | ~is_plenty[y])]


class Screened(Wrapper):
    """Lets any selector choose among the samples that pass the screen.

    The screen rejects conflicting duplicates, and samples that fit another class, are noisy, lie
    far from their class or lie among outliers.

    Parameters
    ----------
    selector : selector
        Chooses among the samples that pass. Its budget still refers to the whole classes.
    threshold : float
        The evidence, in robust standard deviations, above which a sample is rejected.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that `selector` gave.
    rejected_ : dict
        The rows that were found unfit to be chosen, each with its reason.
    selector_ : selector
        The fitted copy of `selector`.
    outlier_scores_ : array of shape (n_samples,)
        The screen's strongest evidence against each row.

    References
    ----------
    Ours.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X[7] += 20  # Spoil one row.
    >>> selector = handful.Screened(handful.KCenter(budget=5)).fit(X, y)
    >>> 7 in selector.rejected_, 7 in selector.indices_
    (True, False)
    """

    def __init__(self, selector: Any, threshold: float = 3.0) -> None:
        self.selector = selector
        self.threshold = threshold

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_between("threshold", self.threshold, 0)

    def _select(self, samples: Samples) -> Indices:
        result = _screened(samples, self.threshold)
        self.rejected_ = result.rejected(self._quotas(samples))
        self.outlier_scores_ = samples.for_caller(result.scores)
        return self._delegate(samples)
