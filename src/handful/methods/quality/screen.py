"""The screen: turns the evidence against each sample into rejections."""

from dataclasses import dataclass

import numpy as np

from handful.core.checks import class_members
from handful.core.duplicates import first_copies
from handful.core.linear import leading_components, take_rows
from handful.core.ties import descending
from handful.core.types import Floats, Indices, Mask
from handful.methods.quality.evidence import distance_evidence, label_evidence, noise_evidence
from handful.methods.quality.groups import in_bad_company, in_true_groups

CONFLICT = "conflicting duplicate"
REASONS = ("fits another class", "noisy", "far from its class", "among outliers")

_SEARCH_DIMENSIONS = 128
_GROUP_OF_COPIES = 3
_SCORE_LIMIT = 1e6


@dataclass(frozen=True)
class ScreenResult:
    """For every row: the strongest evidence against it, and any reason to reject it.

    `left` is how many distinct rows its class keeps if it goes, with all that are worse.
    """

    y: Indices
    scores: Floats
    reasons: dict[int, str]
    left: Floats

    def rejected(self, quotas: Indices | None = None) -> dict[int, str]:
        """Return the rows to reject with their reasons, leaving no class under its quota."""
        is_spare = self.left >= (0 if quotas is None else quotas[self.y])
        return {row: reason for row, reason in self.reasons.items() if is_spare[row]}


def screen(X: Floats, y: Indices, threshold: float) -> ScreenResult:
    """Reject conflicting duplicates, and rows whose evidence exceeds `threshold`.

    The evidence never takes over half of a class's distinct rows.
    """
    originals = first_copies(X)
    _, first, twin, copies = np.unique(
        originals * (y.max() + 1) + y,
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    conflicting = _conflicts(originals, copies[twin], y)
    scored = np.flatnonzero(~conflicting[first])
    rows = first[scored]

    scores, reasons = np.full(len(first), _SCORE_LIMIT), np.full(len(first), -1)
    left = np.full(len(first), np.inf)
    scores[scored], reasons[scored], left[scored] = _score(
        take_rows(X, rows), y[rows], copies[scored], threshold
    )
    reasons = reasons[twin]
    rejected = {
        int(row): CONFLICT if conflicting[row] else REASONS[reasons[row]]
        for row in np.flatnonzero(conflicting | (reasons >= 0))
    }
    return ScreenResult(y, scores[twin], rejected, left[twin])


def _conflicts(originals: Indices, with_same_label: Indices, y: Indices) -> Mask:
    """Mark the copies of a row whose label two thirds of its copies, or fewer, hold."""
    conflicting = 3 * with_same_label <= 2 * np.bincount(originals)[originals]
    # In coarse data most rows repeat under several labels, and that is no fault of theirs.
    is_usual = np.bincount(y, conflicting) > np.bincount(y) / 2
    return conflicting & ~is_usual[y]


def _score(
    X: Floats, y: Indices, copies: Indices, threshold: float
) -> tuple[Floats, Indices, Floats]:
    """Return each row's score, its index in `REASONS` or -1, and the rows that it leaves."""
    narrow = leading_components(X, _SEARCH_DIMENSIONS)
    label = label_evidence(narrow, y) if y.any() else np.full(len(X), -np.inf)
    noise = noise_evidence(X, y)
    evidence = np.stack([label, noise, distance_evidence(X, y), np.full(len(X), -np.inf)])
    scores = evidence.max(axis=0)

    suspect = scores > threshold
    spared = in_true_groups(narrow, y, suspect, scores > threshold / 2, noise > threshold / 2)
    is_held_still = (copies >= _GROUP_OF_COPIES) & (label <= threshold)
    suspect &= ~(spared | is_held_still)
    if y.any():
        evidence[-1, in_bad_company(narrow, y, suspect)] = threshold
        suspect |= evidence[-1] == threshold
    scores = evidence.max(axis=0).clip(-_SCORE_LIMIT, _SCORE_LIMIT)

    reasons, left = np.full(len(X), -1), np.full(len(X), np.inf)
    for rows in class_members(y):
        worst = rows[suspect[rows]]
        worst = worst[descending(scores[worst])][: len(rows) // 2]
        reasons[worst] = evidence[:, worst].argmax(axis=0)
        left[worst] = len(rows) - 1 - np.arange(len(worst))
    return scores, reasons, left
