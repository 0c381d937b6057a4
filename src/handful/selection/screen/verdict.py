"""Turns the evidence against each sample into rejections."""

from dataclasses import dataclass

import numpy as np

from handful.core.checks import class_members
from handful.core.duplicates import first_copies
from handful.core.linear import leading_components, take_rows
from handful.core.ties import descending
from handful.core.types import Floats, Indices, Mask
from handful.selection.screen.evidence import distance_evidence, label_evidence, noise_evidence
from handful.selection.screen.groups import in_bad_company, in_true_groups

CONFLICT = "conflicting duplicate"
REASONS = ("fits another class", "noisy", "far from its class", "among outliers")

_SEARCH_DIMENSIONS = 128
_GROUP_OF_COPIES = 3
_SCORE_LIMIT = 1e6


@dataclass(frozen=True)
class Verdict:
    """The rejected rows with their reasons, and the strongest evidence against every row."""

    rejected: dict[int, str]
    scores: Floats


def screen(X: Floats, codes: Indices, threshold: float, quotas: Indices | None = None) -> Verdict:
    """Reject conflicting duplicates, and rows whose evidence exceeds `threshold`.

    The evidence never takes over half of a class's distinct rows, nor leaves it under its quota.
    """
    originals = first_copies(X)
    _, first, twin, copies = np.unique(
        originals * (codes.max() + 1) + codes,
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    conflicting = _conflicts(originals, copies[twin], codes)
    judged = np.flatnonzero(~conflicting[first])
    rows = first[judged]

    scores, reasons = np.full(len(first), _SCORE_LIMIT), np.full(len(first), -1)
    scores[judged], reasons[judged] = _judge(
        take_rows(X, rows), codes[rows], copies[judged], threshold, quotas
    )
    reasons = reasons[twin]
    rejected = {
        int(row): CONFLICT if conflicting[row] else REASONS[reasons[row]]
        for row in np.flatnonzero(conflicting | (reasons >= 0))
    }
    return Verdict(rejected, scores[twin])


def _conflicts(originals: Indices, with_same_label: Indices, codes: Indices) -> Mask:
    """Mark the copies of a row whose label two thirds of its copies, or fewer, hold."""
    conflicting = 3 * with_same_label <= 2 * np.bincount(originals)[originals]
    # In coarse data most rows repeat under several labels, and that is no fault of theirs.
    is_usual = np.bincount(codes, conflicting) > np.bincount(codes) / 2
    return conflicting & ~is_usual[codes]


def _judge(
    X: Floats, codes: Indices, copies: Indices, threshold: float, quotas: Indices | None
) -> tuple[Floats, Indices]:
    """Return each row's score, and its place in `REASONS` or -1."""
    narrow = leading_components(X, _SEARCH_DIMENSIONS)
    label = label_evidence(narrow, codes) if codes.any() else np.full(len(X), -np.inf)
    noise = noise_evidence(X, codes)
    evidence = np.stack([label, noise, distance_evidence(X, codes), np.full(len(X), -np.inf)])
    scores = evidence.max(axis=0)

    suspect = scores > threshold
    spared = in_true_groups(narrow, codes, suspect, scores > threshold / 2, noise > threshold / 2)
    is_held_still = (copies >= _GROUP_OF_COPIES) & (label <= threshold)
    suspect &= ~(spared | is_held_still)
    if codes.any():
        evidence[-1, in_bad_company(narrow, codes, suspect)] = threshold
        suspect |= evidence[-1] == threshold
    scores = evidence.max(axis=0).clip(-_SCORE_LIMIT, _SCORE_LIMIT)

    reasons = np.full(len(X), -1)
    for code, rows in enumerate(class_members(codes)):
        spare = len(rows) - (0 if quotas is None else quotas[code])
        worst = rows[suspect[rows]]
        worst = worst[descending(scores[worst])][: max(0, min(len(rows) // 2, spare))]
        reasons[worst] = evidence[:, worst].argmax(axis=0)
    return scores, reasons
