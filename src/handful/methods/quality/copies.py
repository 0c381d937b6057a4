"""Finds copies: samples that are equal, or nearer to each other than chance would put them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.stats import false_discovery_control

from handful.core.blocks import column_bounds, row_blocks, take_rows
from handful.core.duplicates import first_copies
from handful.core.graph import components, neighbour_graph
from handful.core.neighbours import nearest_others
from handful.core.types import Array, Floats, Indices, Mask
from handful.methods.quality.edits import edited_copies
from handful.methods.quality.spaces import (
    columns_of,
    flags_levelled,
    is_two_valued,
    measurements,
    narrowed,
)

NEIGHBOURS = 64
_AROUND = 25
_BACKGROUND = 5
_CHANCE = 1 / 64
_PAIR_RATIO = 0.82
_GROUP_RATIO = 0.5
_LARGE_GROUP_RATIO = 0.125
_JITTER_RATIO = 0.05
_SMALL_BURST = 8
_CHANGED_FLAGS = 4
_FALSE_DISCOVERIES = 0.05
_FEW_REPEATS = 1000


class Links(NamedTuple):
    """Pairs of near-copies. `ratios` are their distances, over that to the samples around."""

    first: Indices
    second: Indices
    ratios: Floats

    def where(self, is_kept: Mask) -> "Links":
        return Links(self.first[is_kept], self.second[is_kept], self.ratios[is_kept])


@dataclass(frozen=True)
class Copies:
    """Which samples are copies of each other.

    Attributes
    ----------
    groups : for each sample, the first of its copies and near-copies, or itself
    originals : likewise, for exact copies alone
    certainty : 1 for a sample with an exact copy, less for a near-copy, 0 without either
    n_ordinary : how many samples equal an earlier one only because the data is coarse
    """

    groups: Indices
    originals: Indices
    certainty: Floats
    n_ordinary: int

    @classmethod
    def of(cls, equals: Indices, is_ordinary: Mask, links: list[Links], y: Indices) -> "Copies":
        """Join exact copies and links into groups. `equals` are each row's first equal row.

        A sample that lacks a label, where others have one, has -1 in `y`.
        """
        rows = np.arange(len(y))
        originals = np.where(is_ordinary, rows, equals)
        first, second, ratios = map(np.concatenate, zip(*links, strict=True))
        groups = components(len(y), np.r_[rows, first], np.r_[originals, second])
        certainty = np.zeros(len(y))
        np.maximum.at(certainty, np.r_[first, second], 1 - np.r_[ratios, ratios] ** 4)
        is_undone = np.isin(groups, _clusters(groups, y, certainty, originals == rows))
        certainty[is_undone] = 0
        certainty[np.bincount(originals)[originals] > 1] = 1
        n_ordinary = int((is_ordinary & (equals != rows)).sum())
        return cls(np.where(is_undone, originals, groups), originals, certainty, n_ordinary)

    def among(self, rows: Indices) -> "Copies":
        """Number the groups of some ascending rows as if those were all."""

        def renumbered(groups: Indices) -> Indices:
            _, first, members = np.unique(groups[rows], return_index=True, return_inverse=True)
            return first[members]

        groups, originals = renumbered(self.groups), renumbered(self.originals)
        return Copies(groups, originals, self.certainty[rows], self.n_ordinary)


def _clusters(groups: Indices, y: Indices, certainty: Floats, is_distinct: Mask) -> Indices:
    """Return the groups that are most of a class; or, without classes, much of the data."""
    rows = np.flatnonzero(is_distinct & (y >= 0))
    cells, first, counts = np.unique(
        np.c_[groups, y][rows], axis=0, return_index=True, return_counts=True
    )
    is_cluster = counts > np.maximum(np.bincount(y[rows])[cells[:, 1]] / 2, 1)
    if not y.any():
        is_loose = certainty[rows[first]] < 1 - _JITTER_RATIO**4
        is_cluster |= is_loose & (counts > max(len(rows) / _SMALL_BURST, _SMALL_BURST))
    return cells[is_cluster, 0]


def find_copies(X: Floats, y: Indices, given: Array | None = None) -> Copies:
    """Find the copies among the rows of `X`. `given` are those rows before any gap was filled."""
    equals = first_copies(X if given is None else given)
    is_ordinary = is_coincidence(X, equals)
    links = near_copies(X)
    links = links.where(~is_ordinary[links.first] & ~is_ordinary[links.second])
    rows = np.unique(equals)
    first, second = edited_copies(take_rows(measurements(X), rows))
    edits = Links(rows[first], rows[second], np.full(len(first), _GROUP_RATIO))
    # The search leaves out the yes-or-no columns. An edit may change two categories, not all; and
    # rows whose numbers are merely close are others if they differ in any.
    is_flag = is_two_valued(X)
    flags = columns_of(X, is_flag) if is_flag.any() else np.empty((len(X), 0))
    most = max(_CHANGED_FLAGS, flags.shape[1] / 10)
    limits = (most if flags.shape == X.shape else 0, most)
    found = [
        pairs.where((flags[pairs.first] != flags[pairs.second]).sum(axis=1) <= limit)
        for pairs, limit in zip((links, edits), limits, strict=True)
    ]
    return Copies.of(equals, is_ordinary, found, y)


def is_coincidence(X: Floats, equals: Indices) -> Mask:
    """Mark the rows that have an equal one, where coarse values explain that better than copying.

    The chance of a coincidence is that of a neighbour agreeing with the row in every column.
    """
    distinct, counts = np.unique(equals, return_counts=True)
    repeated = np.flatnonzero(counts > 1)
    if len(repeated) == 0 or len(distinct) == 1:
        return np.zeros(len(X), dtype=bool)
    X = take_rows(X, distinct)
    space, k = narrowed(flags_levelled(X)), min(2 * _BACKGROUND, len(X) - 1)
    # Only the repeated rows need neighbours, and they are mostly few.
    is_few = len(repeated) <= _FEW_REPEATS
    neighbours = (
        nearest_others(space, k, repeated)[0] if is_few else neighbour_graph(space, k)[0][repeated]
    )
    gaps = np.diff(np.sort(X[:: 1 + X.size // 2**22], axis=0), axis=0)
    steps = gaps.min(axis=0, where=gaps > 0, initial=np.ptp(column_bounds(X)) or 1)
    chances = np.ones(len(X))
    for block in row_blocks(len(repeated), neighbours.shape[1] * X.shape[1]):
        rows = repeated[block]
        offsets = np.abs(X[neighbours[block]] - X[rows][:, None])
        on_grid = steps / (2 * offsets.max(axis=1) + steps)
        agreement = np.maximum((offsets == 0).mean(axis=1), on_grid)
        chances[rows] = ((neighbours.shape[1] + 1) * agreement.prod(axis=1)).clip(max=1)
    return np.isin(equals, distinct[repeated[false_discovery_control(chances)[repeated] > 0.5]])


def near_copies(X: Floats) -> Links:
    """Link the rows that lie before a jump in each other's sorted distances."""
    X = measurements(X)
    rows = np.unique(first_copies(X))
    X = take_rows(X, rows)
    neighbours, distances = neighbour_graph(narrowed(X), NEIGHBOURS)
    first, second, ratios = before_a_jump(neighbours, distances)
    # In few dimensions some pair is always very close. Columns that are equal all around are none.
    chances, firsts = np.ones(len(X)), np.unique(first)
    dimensions = np.zeros(len(X))
    for block in row_blocks(len(firsts), _AROUND * X.shape[1]):
        own = firsts[block]
        dimensions[own] = (X[neighbours[own, :_AROUND]] != X[own][:, None]).sum(axis=2).mean(axis=1)
    np.minimum.at(chances, first, _BACKGROUND * ratios ** dimensions[first])
    is_sure = false_discovery_control(chances) <= _FALSE_DISCOVERIES
    return Links(rows[first], rows[second], ratios).where(is_sure[first] & is_sure[second])


def before_a_jump(neighbours: Indices, distances: Floats) -> Links:
    """Return, in both directions, the pairs that are too close for the samples around them.

    Where samples fill m dimensions, a distance is under r times the next few with a chance of
    about r to the m. Each sample's m comes from how fast its outer distances grow.
    """
    n_inner = distances.shape[1] - _BACKGROUND
    if n_inner < 1:
        return Links(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))
    outer = min(_AROUND, distances.shape[1])
    floor = 1e-9 * distances[:, -1].astype(np.float64) + 1e-300
    widest = np.median(distances[:, -1] + floor)
    growth = np.log2((distances[:, outer - 1] + floor) / (distances[:, outer // 2 - 1] + floor))
    by_chance = np.log(_CHANCE) * np.maximum(growth, np.median(growth)).clip(max=1 / 2)  # 1 / m
    # In many dimensions a slight lead is no accident, but nor is it a copy; still less for a group.
    by_size = np.log(np.maximum(_PAIR_RATIO ** np.arange(1, n_inner + 1), _GROUP_RATIO))
    by_size[_AROUND - _BACKGROUND :] = np.log(_LARGE_GROUP_RATIO)

    def at_or_after(rows: Indices | slice) -> list[Floats]:
        """Return the best margin and the deepest jump at or after each neighbour."""
        own = distances[rows] + floor[rows, None]
        sums = np.cumsum(own, axis=1)
        following = (sums[:, _BACKGROUND:] - sums[:, :n_inner]) / _BACKGROUND
        # A remote subgroup has a jump too, but is no tighter than the rest of the data.
        jumps = np.log(own[:, :n_inner] / following.clip(max=widest))
        margins = jumps - np.minimum(by_chance[rows, None], by_size)
        return [np.minimum.accumulate(a[:, ::-1], axis=1)[:, ::-1] for a in (margins, jumps)]

    def links_from(rows: slice) -> Links:
        """A pair is judged from both of its ends."""
        best, deepest = at_or_after(rows)
        at = np.nonzero(best < 0)
        first, second = rows.start + at[0], neighbours[rows][at].astype(np.intp)
        is_back = neighbours[second, :n_inner] == first[:, None]
        others, places = np.unique(second, return_inverse=True)
        best_back, deepest_back = (a[places, is_back.argmax(axis=1)] for a in at_or_after(others))
        links = Links(first, second, np.exp((deepest[at] + deepest_back) / 2))
        return links.where(is_back.any(axis=1) & (best[at] + best_back < 0))

    found = map(links_from, row_blocks(*distances.shape, entries=2**19))
    first, second, ratios = map(np.concatenate, zip(*found, strict=True))
    return Links(np.r_[first, second], np.r_[second, first], np.r_[ratios, ratios])
