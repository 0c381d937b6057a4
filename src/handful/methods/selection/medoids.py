"""k-medoids by eager swaps (FasterPAM: Schubert and Rousseeuw 2021)."""

import numpy as np

from handful.core.blocks import row_blocks
from handful.core.budget import Budget, share_out
from handful.core.cells import equal_cells
from handful.core.checks import check_count
from handful.core.compiled import compiled
from handful.core.distances import all_squared_distances, central_point, precision_for
from handful.core.threads import single_threaded
from handful.core.ties import descending, lowest
from handful.core.types import Array, Floats, Indices, Seed
from handful.methods.selection.base import BudgetedSelector, Pool

_REAL_GAIN = 1e-9
FEW_ROWS = 2000
_MOST_ROWS = 8000
_LEAST_PER_CELL = 32


class KMedoids(BudgetedSelector):
    """Minimises the summed distance from each sample to its nearest pick.

    A class of over 8,000 rows is cut into compact cells, or sampled, so that memory stays bounded.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    n_init : int or None
        The number of random starts; the best result is kept. None is five; or one for a class of
        over 2,000 rows, where the starts end much alike.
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

    _is_thread_safe = True
    reads_blocks = True

    def __init__(
        self, budget: Budget = 25, n_init: int | None = None, random_state: Seed = 0
    ) -> None:
        self.budget = budget
        self.n_init = n_init
        self.random_state = random_state

    def _check_parameters(self) -> None:
        super()._check_parameters()
        if self.n_init is not None:
            check_count("n_init", self.n_init)

    def _choose(self, pool: Pool, count: int) -> Indices:
        n_init = self.n_init or (5 if len(pool.X) <= FEW_ROWS else 1)
        return find_medoids(pool.X, pool.copies, count, n_init, pool.rng)


def find_medoids(
    X: Floats,
    copies: Indices,
    count: int,
    n_init: int,
    rng: np.random.RandomState,
    most_rows: int = _MOST_ROWS,
) -> Indices:
    """Return `count` rows of `X`, each of which stands for its number of `copies`.

    No more than `most_rows` are compared with each other. A larger set is cut into compact cells
    that share the count, as far as each then gets enough; and a larger cell is sampled.
    """
    n_cells = min(-(-len(X) // most_rows), max(1, count // _LEAST_PER_CELL))
    cells = equal_cells(X, np.arange(len(X)), n_cells)
    picks, served = [], []
    for rows, quota in zip(cells, share_out(count, np.array(list(map(len, cells)))), strict=True):
        if len(rows) > most_rows:
            rows = np.sort(rng.permutation(rows)[:most_rows])
        distances, weights = _distances(X[rows]), copies[rows].astype(np.float64)
        starts = [rng.choice(len(rows), quota, replace=False) for _ in range(n_init)]
        if quota == 1:
            starts = [np.array([lowest(np.einsum("ij,j->i", distances, weights))])]
        losses = [quota > 1 and _swap_until_stable(distances, weights, start) for start in starts]
        best = np.sort(starts[lowest(np.array(losses))])
        picks.append(rows[best])
        served.append(np.bincount(distances[best].argmin(axis=0), weights, quota))
    return np.concatenate(picks)[descending(np.concatenate(served))]


def _distances(X: Floats) -> Array:
    if precision_for(X) is np.float64:
        return np.sqrt(squares := all_squared_distances(X, "k-medoids"), out=squares)
    offsets = (X - central_point(X)).astype(np.float32)
    with single_threaded():  # Single precision has no digits to spare for another order of sums.
        distances = offsets @ offsets.T
    lengths = distances.diagonal().copy()
    for rows in row_blocks(*distances.shape, entries=2**16):
        block = distances[rows]
        block *= -2
        block += lengths[rows, None] + lengths
        np.sqrt(np.maximum(block, 0, out=block), out=block)
    return distances


@compiled(nogil=True)
def _swap_until_stable(distances: Floats, weights: Floats, medoids: Indices) -> float:
    """Improve two or more `medoids` in place until no single swap helps, and return their loss."""
    n = len(distances)
    owner, runner_up = np.zeros(n, np.intp), np.zeros(n, np.intp)
    first, second = np.empty(n, distances.dtype), np.empty(n, distances.dtype)
    removal, change, near = np.empty(len(medoids)), np.empty(len(medoids)), np.empty(n, np.intp)
    for sample in range(n):
        _assign(distances, medoids, sample, owner, runner_up, first, second)
    loss = _price_removals(weights, owner, first, second, removal)

    candidate, since_swap = 0, 0
    while since_swap < n:
        # Only the few samples that would have the candidate among their two nearest change a price.
        row, n_near = distances[candidate], 0
        for sample in range(n):
            near[n_near] = sample
            n_near += row[sample] < second[sample]
        gain = 0.0
        for slot in range(len(medoids)):
            change[slot] = removal[slot]
        for sample in near[:n_near]:
            distance = np.float64(row[sample])
            gain += weights[sample] * max(first[sample] - distance, 0.0)
            change[owner[sample]] -= weights[sample] * (
                second[sample] - max(distance, first[sample])
            )
        slot = 0
        for other in range(len(medoids)):
            if change[other] < change[slot] - _REAL_GAIN * loss:
                slot = other
        since_swap += 1
        if gain - change[slot] > _REAL_GAIN * loss:
            medoids[slot], since_swap = candidate, 0
            for sample in range(n):
                if (
                    owner[sample] == slot
                    or runner_up[sample] == slot
                    or row[sample] < second[sample]
                ):
                    _assign(distances, medoids, sample, owner, runner_up, first, second)
            loss = _price_removals(weights, owner, first, second, removal)
        candidate = (candidate + 1) % n
    return loss


@compiled()
def _price_removals(
    weights: Floats, owner: Indices, first: Floats, second: Floats, removal: Floats
) -> float:
    """Record what losing each medoid would cost, and return the loss."""
    removal[:], loss = 0.0, 0.0
    for sample in range(len(weights)):
        removal[owner[sample]] += weights[sample] * (np.float64(second[sample]) - first[sample])
        loss += weights[sample] * first[sample]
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
