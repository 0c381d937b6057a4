"""Selection for the nearest-neighbour classifier."""

from handful.core.budget import Budget
from handful.core.checks import check_between, check_count
from handful.core.types import Indices, Seed
from handful.methods.selection.margin.swaps import widen_margins
from handful.methods.selection.samples import Samples
from handful.methods.selection.swapping import SwappingSelector


class MarginSelector(SwappingSelector):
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

    def _fill(self, samples: Samples, quotas: Indices) -> Indices:
        picks = super()._fill(samples, quotas)
        if not samples.y.any():
            return picks
        field = self._field(samples, quotas)
        return widen_margins(samples, field, picks, self.sharpness, self.n_sweeps)
