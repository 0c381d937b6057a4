"""Runs the detectors of wrong labels and outliers, with each group of copies counted once."""

from dataclasses import dataclass

import numpy as np

from handful.core.blocks import take_rows
from handful.core.duplicates import first_copies
from handful.core.graph import neighbour_graph
from handful.core.types import Floats, Indices, Mask
from handful.methods.quality import company, outliers
from handful.methods.quality.labels import LabelDoubts, doubt_labels
from handful.methods.quality.spaces import flags_levelled, main_axes, measurements

SUSPICIOUS = 3.0
OUTLIER_KINDS = ("noisy", "far from its class", "among outliers")
NOISY, FAR, AMONG = range(len(OUTLIER_KINDS))

_NEIGHBOURS = 15
_HELD_STILL = 3
_LIMIT = 1e6


@dataclass(frozen=True)
class Findings:
    """What the detectors say of every sample.

    Attributes
    ----------
    log_odds : that its label is wrong
    suggested : its likeliest other class, or -1
    outlier : its strongest evidence of being an outlier, of the kind `OUTLIER_KINDS[kinds]`
    is_rare : whether it is one of a few alike under one label, as a rare style or a short shot is
    """

    log_odds: Floats
    suggested: Indices
    outlier: Floats
    kinds: Indices
    is_rare: Mask
    has_judged_labels: bool


def examine(X: Floats, y: Indices, groups: Indices) -> Findings:
    """Judge one sample for each group of copies and label, since copies vouch for each other."""
    rows, twins = one_of_each(groups, y)
    X, y = take_rows(X, rows), y[rows]
    narrow = main_axes(flags_levelled(X))
    doubts = doubt_labels(narrow, y) if y.any() else LabelDoubts.none(len(y))

    # Rows that are equal by coincidence have voted on labels, but would shrink a class's spread.
    rows, equals = one_of_each(first_copies(X), y)
    X, narrow, y = take_rows(X, rows), take_rows(narrow, rows), y[rows]
    evidence, is_rare = _outlier_evidence(measurements(X), narrow, y, doubts.clarity[rows])
    repeats = equals[twins]
    is_rare |= (np.bincount(repeats) >= _HELD_STILL) & (evidence.argmax(axis=0) == FAR)
    return Findings(
        doubts.log_odds[twins],
        doubts.suggested[twins],
        evidence.max(axis=0).clip(-_LIMIT, _LIMIT)[repeats],
        evidence.argmax(axis=0)[repeats],
        is_rare[repeats],
        doubts.is_reliable,
    )


def one_of_each(groups: Indices, y: Indices) -> tuple[Indices, Indices]:
    """Return the first row of each group under each label, and each row's place among those."""
    _, first, cells = np.unique(groups * (y.max() + 1) + y, return_index=True, return_inverse=True)
    return np.unique(first[cells], return_inverse=True)


def _outlier_evidence(
    X: Floats, narrow: Floats, y: Indices, clarity: Floats
) -> tuple[Floats, Mask]:
    """Return a row of evidence for each of `OUTLIER_KINDS`, and which samples are only rare."""
    distant, uncoded = outliers.distance_evidence(X, y), outliers.residual_evidence(X, y)
    graph = neighbour_graph(narrow, _NEIGHBOURS)
    noise, heap = (
        outliers.noise_evidence(X, y),
        company.among_outliers(clarity, graph[0]),
    )
    is_rare = company.in_true_groups(narrow, y, np.maximum(distant, uncoded) > 1, *graph)
    # The residual ranks ordinary samples best. Weak evidence of other kinds would only blur that.
    evidence = np.stack([noise, distant, heap])
    evidence[evidence < SUSPICIOUS / 2] = -np.inf
    evidence[FAR] = np.maximum(evidence[FAR], uncoded)
    return evidence, is_rare & (np.maximum(noise, heap) <= SUSPICIOUS)
