"""Stochastic descent on a smoothed count of errors, for three measures of misclassification."""

import numpy as np

from handful.core.compiled import compiled
from handful.core.types import Floats, Indices

GEOMETRIC, FUNCTIONAL, RELATIVE = range(3)
_NEGLIGIBLE = 1e-9


@compiled(nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def train_epoch(
    X: Floats,
    y: Indices,
    order: Indices,
    prototypes: Floats,
    owners: Indices,
    kind: int,
    sharpness: Floats,
    steps: Floats,
) -> None:
    """Move each sample's two deciding prototypes, in place. The last two are indexed by class."""
    for sample in order:
        x, class_id = X[sample], y[sample]
        own, rival, to_own, to_rival = _deciders(x, class_id, prototypes, owners)
        p, q = prototypes[own], prototypes[rival]
        value, pull, push, spring = measure(kind, p, q, to_own, to_rival)
        loss = 1 / (1 + np.exp(-sharpness[class_id] * value))
        if loss * (1 - loss) > _NEGLIGIBLE:
            step = steps[class_id] * 4 * loss * (1 - loss)
            for i in range(len(x)):
                apart = spring * (p[i] - q[i])
                p[i] -= step * (pull * (p[i] - x[i]) - apart)
                q[i] -= step * (push * (x[i] - q[i]) + apart)


@compiled(fastmath={"reassoc", "contract"}, error_model="numpy")
def measure(
    kind: int, p: Floats, q: Floats, to_own: float, to_rival: float
) -> tuple[float, float, float, float]:
    """Return the measure, positive for an error, and the weights of its gradients.

    Those are pull (p - x) - spring (p - q) for p, and push (x - q) + spring (p - q) for q. The
    baselines' are scaled by a positive factor, as is usual, so that their steps have no units.
    """
    if kind == FUNCTIONAL:
        return to_own - to_rival, 1.0, 1.0, 0.0
    if kind == RELATIVE:
        total = to_own + to_rival + 1e-300
        return (to_own - to_rival) / total, 2 * to_rival / total, 2 * to_own / total, 0.0
    gap = np.sqrt(_squared_distance(p, q))
    if gap == 0:  # Coinciding prototypes have no bisector to move.
        return 0.0, 0.0, 0.0, 0.0
    value = (to_own - to_rival) / (2 * gap)
    return value, 1 / gap, 1 / gap, value / gap**2


@compiled(nogil=True)
def bisector_distances(X: Floats, y: Indices, prototypes: Floats, owners: Indices) -> Floats:
    """Return each sample's geometric measure: its signed distance past the deciding bisector."""
    values = np.empty(len(X))
    for sample in range(len(X)):
        own, rival, to_own, to_rival = _deciders(X[sample], y[sample], prototypes, owners)
        values[sample] = measure(GEOMETRIC, prototypes[own], prototypes[rival], to_own, to_rival)[0]
    return values


@compiled(fastmath={"reassoc", "contract"})
def _deciders(
    x: Floats, class_id: int, prototypes: Floats, owners: Indices
) -> tuple[int, int, float, float]:
    """Find the nearest prototype of the sample's class and of any other."""
    own, rival, to_own, to_rival = 0, 0, np.inf, np.inf
    for index in range(len(prototypes)):
        distance = 0.0
        for i in range(len(x)):
            distance += (x[i] - prototypes[index, i]) ** 2
        if owners[index] == class_id:
            if distance < to_own:
                own, to_own = index, distance
        elif distance < to_rival:
            rival, to_rival = index, distance
    return own, rival, to_own, to_rival


@compiled(fastmath={"reassoc", "contract"})
def _squared_distance(a: Floats, b: Floats) -> float:
    total = 0.0
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return total
