"""k-medoids by eager swaps (FasterPAM: Schubert and Rousseeuw 2021)."""

import numpy as np

from handful.core.budget import Budget
from handful.core.checks import check_count
from handful.core.compiled import compiled
from handful.core.distances import all_squared_distances
from handful.core.ties import descending, lowest
from handful.core.types import Floats, Indices, Seed
from handful.methods.selection.base import BudgetedSelector, Pool

_REAL_GAIN = 1e-9


class KMedoids(BudgetedSelector):
    """Minimises the summed distance from each sample to its nearest pick.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    n_init : int
        The number of random starts; the best result is kept.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, the largest cluster's first.

    References
    ----------
    FasterPAM: Schubert and Rousseeuw 2021. Our implementation, written from descriptions of the
    method, not from the original paper.

    Examples
    --------
    >>> X = np.array([[0], [1], [2], [3], [4], [20], [21], [22]])
    >>> handful.KMedoids(budget=2).fit(X).indices_.tolist()  # The middle of each group.
    [2, 6]
    """

    def __init__(self, budget: Budget = 25, n_init: int = 5, random_state: Seed = 0) -> None:
        self.budget = budget
        self.n_init = n_init
        self.random_state = random_state

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_count("n_init", self.n_init)

    def _choose(self, pool: Pool, count: int) -> Indices:
        return find_medoids(pool.X, pool.copies, count, self.n_init, pool.rng)


def find_medoids(
    X: Floats, copies: Indices, count: int, n_init: int, rng: np.random.RandomState
) -> Indices:
    """Return `count` rows of `X`, each of which stands for its number of `copies`."""
    distances = all_squared_distances(X, "k-medoids")
    np.sqrt(distances, out=distances)
    weights = copies.astype(np.float64)
    if count == 1:
        return np.array([lowest(distances @ weights)])
    starts = [rng.choice(len(X), count, replace=False) for _ in range(n_init)]
    losses = [_swap_until_stable(distances, weights, medoids) for medoids in starts]
    best = np.sort(starts[lowest(np.array(losses))])
    return best[descending(np.bincount(distances[best].argmin(axis=0), weights, count))]


@compiled(nogil=True)
def _swap_until_stable(distances: Floats, weights: Floats, medoids: Indices) -> float:
    """Improve `medoids` in place until no single swap helps, and return their loss."""
    n = len(distances)
    owner, runner_up = np.zeros(n, np.intp), np.zeros(n, np.intp)
    first, second = np.empty(n), np.empty(n)
    change = np.empty(len(medoids))
    for sample in range(n):
        _assign(distances, medoids, sample, owner, runner_up, first, second)

    candidate, since_swap = 0, 0
    while since_swap < n:
        # One pass prices the candidate against every medoid that it could replace.
        change[:] = 0.0
        gain, loss = 0.0, 0.0
        for sample in range(n):
            distance = distances[candidate, sample]
            loss += weights[sample] * first[sample]
            if distance < first[sample]:
                gain += weights[sample] * (first[sample] - distance)
            else:
                fallback = min(distance, second[sample])
                change[owner[sample]] += weights[sample] * (fallback - first[sample])
        slot = 0
        for other in range(len(medoids)):
            if change[other] < change[slot] - _REAL_GAIN * loss:
                slot = other
        since_swap += 1
        if gain - change[slot] > _REAL_GAIN * loss:
            medoids[slot], since_swap = candidate, 0
            for sample in range(n):
                lost_one = owner[sample] == slot or runner_up[sample] == slot
                if lost_one or distances[candidate, sample] < second[sample]:
                    _assign(distances, medoids, sample, owner, runner_up, first, second)
        candidate = (candidate + 1) % n
    return loss


@compiled()
def _assign(
    distances: Floats,
    medoids: Indices,
    sample: int,
    owner: Indices,
    runner_up: Indices,
    first: Floats,
    second: Floats,
) -> None:
    """Find one sample's two nearest medoids."""
    first[sample] = second[sample] = np.inf
    for slot in range(len(medoids)):
        distance = distances[medoids[slot], sample]
        if distance < first[sample]:
            second[sample], runner_up[sample] = first[sample], owner[sample]
            first[sample], owner[sample] = distance, slot
        elif distance < second[sample]:
            second[sample], runner_up[sample] = distance, slot
