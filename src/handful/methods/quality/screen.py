"""The screen: bars the near-certain junk among the detectors' findings."""

from dataclasses import dataclass

import numpy as np

from handful.core.checks import class_members
from handful.core.ties import descending
from handful.core.types import Floats, Indices, Mask
from handful.methods.quality.copies import Copies
from handful.methods.quality.findings import OUTLIER_KINDS, SUSPICIOUS, Findings

CONFLICT = "conflicting duplicate"
WRONG_LABEL = "fits another class"

_NEAR_CERTAIN_ODDS = 4
_CERTAIN = 1e6


@dataclass(frozen=True)
class ScreenResult:
    """For every row: the strongest evidence against it, and any reason to reject it.

    `doubts` are the `scores` without what only makes a sample rare. `left` is how many distinct
    rows its class keeps if it goes, with all that are worse.
    """

    y: Indices
    scores: Floats
    doubts: Floats
    reasons: dict[int, str]
    left: Floats

    def rejected(self, quotas: Indices | None = None) -> dict[int, str]:
        """Return the rows to reject with their reasons, leaving no class under its quota."""
        is_spare = self.left >= (0 if quotas is None else quotas[self.y])
        return {row: reason for row, reason in self.reasons.items() if is_spare[row]}


def screen(findings: Findings, copies: Copies, y: Indices, threshold: float) -> ScreenResult:
    """Reject conflicting duplicates, and rows whose evidence exceeds `threshold`.

    The evidence never takes over half of a class's distinct rows.
    """
    label = SUSPICIOUS + (findings.log_odds - np.log(_NEAR_CERTAIN_ODDS)) / 2
    label[label < SUSPICIOUS / 2] = -np.inf
    is_conflict = conflicts(copies.originals, y)
    scores = np.where(is_conflict, _CERTAIN, np.maximum(label, findings.outlier))
    doubts = np.where(findings.is_rare, label, scores)

    left = np.where(is_conflict, np.inf, -1)
    for rows in class_members(y):
        rows = rows[~is_conflict[rows]]
        _, first, twins = np.unique(copies.originals[rows], return_index=True, return_inverse=True)
        worst = np.flatnonzero(doubts[rows[first]] > threshold)
        worst = worst[descending(scores[rows[first[worst]]])][: len(first) // 2]
        remaining = np.full(len(first), -1)
        remaining[worst] = len(first) - 1 - np.arange(len(worst))
        left[rows] = remaining[twins]
    names = np.where(label > threshold, WRONG_LABEL, np.array(OUTLIER_KINDS)[findings.kinds])
    names = np.where(is_conflict, CONFLICT, names)
    reasons = {row: str(names[row]) for row in np.flatnonzero(left >= 0).tolist()}
    return ScreenResult(y, scores, doubts, reasons, left)


def conflicts(originals: Indices, y: Indices) -> Mask:
    """Mark the copies of a row whose label two thirds of its copies, or fewer, hold."""
    _, cell, counts = np.unique(
        originals * (y.max() + 1) + y, return_inverse=True, return_counts=True
    )
    is_conflict = 3 * counts[cell] <= 2 * np.bincount(originals)[originals]
    # A class that is mostly such, as when it was filed twice, must still have picks.
    return is_conflict & (np.bincount(y, is_conflict) <= np.bincount(y) / 2)[y]
