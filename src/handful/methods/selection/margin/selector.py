"""The selector that we recommend to someone who has not read the papers."""

import numpy as np

from handful.core.budget import Budget
from handful.core.checks import check_between, check_count, class_members
from handful.core.duplicates import distinct_rows
from handful.core.linear import leading_components
from handful.core.types import Floats, Indices, Seed
from handful.methods.selection.base import Pool, Samples
from handful.methods.selection.margin.swaps import MarginSearch
from handful.methods.selection.medoids import find_medoids
from handful.methods.selection.screening import ScreeningSelector

_START_SAMPLES = 2000
_EXACT_ENTRIES = 10_000 * 1000
_SEARCH_DIMENSIONS = 100
_PAIRS_PER_SWEEP = 4e8
_PLENTY_PER_PICK = 10


class MarginSelector(ScreeningSelector):
    """Screens out junk, starts from k-medoids, and swaps picks to keep the classes apart.

    The swaps lower `sum sigmoid(sharpness (p - q) / (p + q))`, where p and q are a sample's squared
    distances to the nearest pick of its own class and of another. Without labels there is no
    margin, and the start is returned. Memory is linear in the number of samples.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    sharpness : float
        Large values count errors; small ones also reward a wide margin. At most 500.
    n_sweeps : int
        The most passes over the candidates; 0 makes no swaps.
    screen_threshold : float or None
        The evidence, in robust standard deviations, above which a sample is rejected, as in
        `Screened`. None skips the screen.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, first those that are nearest to most samples of their
        class.
    rejected_ : dict
        The rows that were found unfit to be chosen, each with its reason.
    outlier_scores_ : array of shape (n_samples,)
        The screen's strongest evidence against each row. Not set if the screen is skipped.

    References
    ----------
    Ours. It applies the smoothed count of errors of `LGMMCE` to real samples.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.MarginSelector(budget=2).fit_resample(X, y)
    >>> len(X_kept), handful.NearestNeighbour().fit(X_kept, y_kept).score(X, y) > 0.9
    (6, True)
    """

    _is_thread_safe = True

    def __init__(
        self,
        budget: Budget = 25,
        sharpness: float = 16.0,
        n_sweeps: int = 3,
        screen_threshold: float | None = 3.0,
        random_state: Seed = 0,
    ) -> None:
        self.budget = budget
        self.sharpness = sharpness
        self.n_sweeps = n_sweeps
        self.screen_threshold = screen_threshold
        self.random_state = random_state

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_between("sharpness", self.sharpness, 0, 500)
        check_count("n_sweeps", self.n_sweeps, minimum=0)

    def _choose(self, pool: Pool, count: int) -> Indices:
        limit = max(_START_SAMPLES, 2 * count)
        rows = np.sort(pool.rng.permutation(len(pool.X))[:limit])
        return rows[find_medoids(pool.X[rows], pool.copies[rows], count, 3, pool.rng)]

    def _fill(self, samples: Samples, quotas: Indices) -> Indices:
        picks = super()._fill(samples, quotas)
        if not samples.y.any():
            return picks
        # Rejected samples leave the loss too, or they would pull picks toward the junk.
        rows = np.setdiff1d(np.arange(len(samples.X)), list(self.rejected_))
        X = samples.X
        if X.size > _EXACT_ENTRIES:
            X = leading_components(X, _SEARCH_DIMENSIONS)
        y = samples.y[rows]
        search = MarginSearch(X[rows], y, np.searchsorted(rows, picks), self.sharpness)
        candidates = np.concatenate(
            [
                own[self._candidates(samples.X, rows[own], quota)]
                for own, quota in zip(class_members(y), quotas, strict=True)
            ]
        )
        offers = max(len(picks), int(_PAIRS_PER_SWEEP / len(rows)))
        for _ in range(self.n_sweeps):
            if not search.sweep(samples.rng.permutation(candidates)[:offers]):
                break
        return rows[search.ranked()]

    def _candidates(self, X: Floats, rows: Indices, quota: int) -> Indices:
        """Return the indices among one class's rows that may be swapped in.

        Junk that just passed the screen is misclassified until it is picked, so the swaps would
        seek it out. A class with plenty to choose from offers none of its doubtful samples.
        """
        indices = distinct_rows(X[rows])[0]
        if self.screen_threshold is None:
            return indices
        trusted = indices[self.outlier_scores_[rows[indices]] <= self.screen_threshold / 2]
        return trusted if len(trusted) >= _PLENTY_PER_PICK * quota else indices
