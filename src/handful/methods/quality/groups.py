"""Checks suspects by their company: small true groups are spared, and heaps of junk completed."""

import numpy as np

from handful.core.checks import class_members
from handful.core.linear import subsample
from handful.core.neighbours import nearest, nearest_outside
from handful.core.types import Floats, Indices, Mask

_REFERENCES = 2000
_CIRCLE = 15
_CLOSEST = 3
_TIGHTNESS = 0.95
_TIGHTNESS_IF_NOISY = 0.7
_TIGHTNESS_IF_NOISY_WITHOUT_LABELS = 0.6  # Mixed labels cannot then give noise away.
_PURITY = 0.8
_BAD_COMPANY = 0.45
_COMPANY_ROUNDS = 3


def in_true_groups(X: Floats, y: Indices, suspect: Mask, unusual: Mask, noisy: Mask) -> Mask:
    """Mark the suspects in a tight group of `unusual` samples under a single label.

    That is a rare style or a short shot. Junk that looks alike (inverted images, foreign objects)
    comes under many labels.
    """
    spared = np.zeros(len(X), dtype=bool)
    members = class_members(y)
    usual = [subsample(rows[~unusual[rows]], _REFERENCES) for rows in members]
    references = np.concatenate(usual + [subsample(r[unusual[r]], _REFERENCES) for r in members])
    rows = np.flatnonzero(suspect)
    indices, distances = nearest_outside(X[rows], X[references], _CIRCLE, rows, references)
    circle = references[indices]
    peers = unusual[circle] & (indices >= 0)
    allies = peers & (y[circle] == y[rows, None])

    to_class = np.zeros((len(rows), 1))
    for class_id in np.unique(y[rows]):
        if len(usual[class_id]):
            own = y[rows] == class_id
            to_class[own] = nearest(X[rows[own]], X[usual[class_id]])[1]
    # Noise is somewhat nearer to other noise than to its class, without being a group.
    strict = _TIGHTNESS_IF_NOISY if y.any() else _TIGHTNESS_IF_NOISY_WITHOUT_LABELS
    tightness = np.where(noisy[rows, None], strict, _TIGHTNESS)
    close_allies = (allies & (distances < tightness**2 * to_class))[:, :_CLOSEST]
    is_pure = allies.sum(axis=1) >= _PURITY * peers.sum(axis=1)
    core = is_pure & (close_allies.sum(axis=1) >= _CLOSEST - 1)
    fringe = (np.isin(circle[:, :_CLOSEST], rows[core]) & close_allies).any(axis=1)
    spared[rows] = core | fringe
    return spared


def in_bad_company(X: Floats, y: Indices, suspect: Mask) -> Mask:
    """Mark the samples that lie in a heap of suspects from other classes."""
    references = np.concatenate([subsample(rows, _REFERENCES) for rows in class_members(y)])

    def circle(rows: Indices) -> Indices:
        size = min(_CIRCLE, len(references) - 1)
        return references[nearest_outside(X[rows], X[references], size, rows, references)[0]]

    marked, newest = np.zeros(len(X), dtype=bool), suspect
    for _ in range(_COMPANY_ROUNDS):
        nearby = np.unique(circle(references[newest[references]]))
        nearby = nearby[~(suspect | marked)[nearby]]
        company = circle(nearby)
        strangers = (suspect | marked)[company] & (y[company] != y[nearby, None])
        newest = np.zeros(len(X), dtype=bool)
        newest[nearby] = strangers.mean(axis=1) >= _BAD_COMPANY
        marked |= newest
    return marked
