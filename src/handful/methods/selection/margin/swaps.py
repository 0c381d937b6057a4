"""Swaps picks for samples of their class while that lowers a smoothed count of 1-NN errors.

Each sample keeps its two nearest picks of its own class and of the others. One pass over the
samples then prices a candidate against every pick that it could replace, as FasterPAM does.
"""

import numpy as np

from handful.core.blocks import row_blocks
from handful.core.compiled import compiled
from handful.core.distances import DistancesTo, mean_squared_distance
from handful.core.linear import leading_components
from handful.core.neighbours import nearest, nearest_outside
from handful.core.types import Floats, Indices, Mask
from handful.methods.selection.samples import Samples
from handful.methods.selection.swapping import Field

_OWN, _RIVAL = 0, 1
_REAL_GAIN = 1e-6
_EXACT_ENTRIES = 10_000 * 1000
_SEARCH_DIMENSIONS = 100
_PAIRS_PER_SWEEP = 4e8


def widen_margins(
    samples: Samples, field: Field, picks: Indices, sharpness: float = 16.0, n_sweeps: int = 3
) -> Indices:
    """Return the picks after some sweeps, those that serve most samples first."""
    X, rows = samples.X, field.scored
    if X.size > _EXACT_ENTRIES:
        X = samples.once("margin", lambda: leading_components(samples.X, _SEARCH_DIMENSIONS))
    search = MarginSearch(X[rows], samples.y[rows], np.searchsorted(rows, picks), sharpness)
    search.is_fixed[:] = np.isin(picks, field.fixed)
    candidates = np.searchsorted(rows, np.concatenate(field.candidates))
    offers = max(len(picks), int(_PAIRS_PER_SWEEP / len(rows)))
    for _ in range(n_sweeps):
        if not search.sweep(samples.rng.permutation(candidates)[:offers]):
            break
    return rows[search.ranked()]


class MarginSearch:
    """The picks, with each sample's nearest ones. Every class must have a pick."""

    def __init__(self, X: Floats, y: Indices, picks: Indices, sharpness: float) -> None:
        self.X, self.y, self.picks = X, y, picks.copy()
        self.is_fixed = np.zeros(len(picks), dtype=bool)
        self._shape = float(sharpness), 1e-9 * mean_squared_distance(X) + np.finfo(float).tiny
        self._to_samples = DistancesTo(X)
        # Indexed by sample, own or rival, first or second.
        self._slots = np.empty((len(X), 2, 2), dtype=np.intp)
        self._distances = np.empty((len(X), 2, 2))
        self._slots[:, _RIVAL], self._distances[:, _RIVAL] = nearest_outside(
            X, X[picks], 2, y, y[picks]
        )
        for class_id in range(y.max() + 1):
            rows, own = y == class_id, np.flatnonzero(y[picks] == class_id)
            slots, self._distances[rows, _OWN] = nearest(X[rows], X[picks[own]], 2)
            self._slots[rows, _OWN] = np.where(slots >= 0, own[slots], -1)

    def sweep(self, candidates: Indices) -> int:
        """Offer each candidate in turn, and return the number of swaps."""
        state = self.X, self.y, self.picks, self.is_fixed, self._slots, self._distances
        return sum(
            _offer(
                candidates[rows], self._to_samples(self.X[candidates[rows]]), *state, self._shape
            )
            for rows in row_blocks(len(candidates), len(self.X))
        )

    def ranked(self) -> Indices:
        """Return the picks, those that are nearest to most samples of their class first."""
        served = np.bincount(self._slots[:, _OWN, 0], minlength=len(self.picks))
        return self.picks[np.lexsort((self.picks, -served))]


@compiled(inline="always")
def _loss(kind: int, distance: float, other: float, shape: tuple[float, float]) -> float:
    """One sample's loss, given its distance to a pick of this kind and to one of the other."""
    sharpness, floor = shape
    margin = 1.0 if distance == np.inf else (distance - other) / (distance + other + floor)
    return 1 / (1 + np.exp(sharpness * (margin if kind == _RIVAL else -margin)))


@compiled(error_model="numpy")
def _offer(
    candidates: Indices,
    to_candidates: Floats,
    X: Floats,
    y: Indices,
    picks: Indices,
    is_fixed: Mask,
    slots: Indices,
    distances: Floats,
    shape: tuple[float, float],
) -> int:
    losses, fallbacks = np.empty(len(X)), np.empty((len(X), 2))
    removal = np.zeros(len(picks))
    for sample in range(len(X)):
        _price(sample, slots, distances, shape, losses, fallbacks, removal)
    change = np.empty(len(picks))
    swaps = 0
    for turn, candidate in enumerate(candidates):
        class_id, row = y[candidate], to_candidates[turn]
        shared = 0.0
        for slot in range(len(picks)):
            change[slot] = removal[slot]
        for sample in range(len(X)):
            kind = _OWN if y[sample] == class_id else _RIVAL
            if row[sample] < distances[sample, kind, 1]:
                loss = _loss(kind, row[sample], distances[sample, 1 - kind, 0], shape)
                if row[sample] < distances[sample, kind, 0]:
                    shared += loss - losses[sample]
                    loss = losses[sample]
                change[slots[sample, kind, 0]] += loss - fallbacks[sample, kind]

        best, best_change = -1, 0.0
        for slot in range(len(picks)):
            if picks[slot] == candidate:
                best = -1
                break
            is_open = y[picks[slot]] == class_id and not is_fixed[slot]
            if is_open and shared + change[slot] < best_change - _REAL_GAIN:
                best, best_change = slot, shared + change[slot]
        if best < 0:
            continue

        picks[best] = candidate
        swaps += 1
        for sample in range(len(X)):
            kind = _OWN if y[sample] == class_id else _RIVAL
            lost_one = slots[sample, kind, 0] == best or slots[sample, kind, 1] == best
            if lost_one or row[sample] < distances[sample, kind, 1]:
                for side in range(2):
                    removal[slots[sample, side, 0]] -= fallbacks[sample, side] - losses[sample]
                if lost_one:
                    _search(X, y, picks, sample, kind, slots, distances)
                else:
                    _insert(sample, kind, best, row[sample], slots, distances)
                _price(sample, slots, distances, shape, losses, fallbacks, removal)
    return swaps


@compiled(error_model="numpy")
def _price(
    sample: int,
    slots: Indices,
    distances: Floats,
    shape: tuple[float, float],
    losses: Floats,
    fallbacks: Floats,
    removal: Floats,
) -> None:
    """Record a sample's loss, and what it would become without either of its nearest picks."""
    losses[sample] = _loss(_OWN, distances[sample, _OWN, 0], distances[sample, _RIVAL, 0], shape)
    for kind in range(2):
        second, other = distances[sample, kind, 1], distances[sample, 1 - kind, 0]
        fallbacks[sample, kind] = _loss(kind, second, other, shape)
        removal[slots[sample, kind, 0]] += fallbacks[sample, kind] - losses[sample]


@compiled(fastmath={"reassoc", "contract"})
def _search(
    X: Floats,
    y: Indices,
    picks: Indices,
    sample: int,
    kind: int,
    slots: Indices,
    distances: Floats,
) -> None:
    for rank in range(2):
        slots[sample, kind, rank], distances[sample, kind, rank] = -1, np.inf
    for slot, pick in enumerate(picks):
        if (y[pick] == y[sample]) == (kind == _OWN):
            distance = 0.0
            for feature in range(X.shape[1]):
                distance += (X[sample, feature] - X[pick, feature]) ** 2
            _insert(sample, kind, slot, distance, slots, distances)


@compiled()
def _insert(
    sample: int, kind: int, slot: int, distance: float, slots: Indices, distances: Floats
) -> None:
    if distance < distances[sample, kind, 0]:
        slots[sample, kind, 1] = slots[sample, kind, 0]
        distances[sample, kind, 1] = distances[sample, kind, 0]
        slots[sample, kind, 0], distances[sample, kind, 0] = slot, distance
    elif distance < distances[sample, kind, 1]:
        slots[sample, kind, 1], distances[sample, kind, 1] = slot, distance
