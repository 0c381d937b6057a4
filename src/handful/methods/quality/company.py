"""Judges samples by their neighbours: a rare style has one label, and a heap of junk has many."""

import numpy as np

from handful.core.blocks import take_rows
from handful.core.distances import precision_for
from handful.core.graph import components
from handful.core.linear import subsample
from handful.core.neighbours import nearest
from handful.core.types import Floats, Indices, Mask

_CIRCLE = 10
_REFERENCES = 5000
_TIGHTNESS = 0.9
_PURITY = 0.8
_LEAST_GROUP = 3


def among_outliers(clarity: Floats, neighbours: Indices) -> Floats:
    """Evidence that no class claims a sample or its neighbours: 3 at half the usual clarity.

    A sample between two classes has clear neighbours. Foreign images have only each other.
    """
    around = np.column_stack([clarity, clarity[neighbours[:, :_CIRCLE]]]).mean(axis=1)
    usual = np.quantile(clarity, 0.75)  # If that is low too, the features are to blame.
    return 3 * usual * np.log2(usual / around)


def in_true_groups(
    X: Floats, y: Indices, is_unusual: Mask, neighbours: Indices, distances: Floats
) -> Mask:
    """Mark the unusual samples that are nearer to each other than to any usual, under one label."""
    usual, to_usual = subsample(np.flatnonzero(~is_unusual), _REFERENCES), np.zeros(len(X))
    unusual = take_rows(X, np.flatnonzero(is_unusual))
    to_usual[is_unusual] = np.sqrt(nearest(unusual, X[usual], 1, precision_for(X))[1][:, 0])
    reach = _TIGHTNESS * np.minimum(to_usual[:, None], to_usual[neighbours])
    first, slots = np.nonzero(distances < reach)
    groups = components(len(X), first, neighbours[first, slots])
    sizes = np.bincount(groups)[groups]
    # Junk of one class is alike too, but junk of other classes lies next to it.
    peers = is_unusual[neighbours]
    allies = (peers & (y[neighbours] == y[:, None])).sum(axis=1)
    is_pure = np.bincount(groups, allies) >= _PURITY * np.bincount(groups, peers.sum(axis=1))
    return is_pure[groups] & (sizes >= _LEAST_GROUP)
