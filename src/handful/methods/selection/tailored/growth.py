"""Two searches that ask the real model what it has yet to learn, and so suit any model."""

from typing import Any

import numpy as np

from handful.core.progress import tracked
from handful.core.ties import descending
from handful.core.types import Indices
from handful.methods.selection.samples import Samples
from handful.methods.selection.swapping import Field
from handful.methods.selection.tailored.objective import Objective

_FIRST_SHARE = 1 / 3
_STEPS = 6
_BATCHES = 3
_OFFERED = 10_000
_OFFERS_PER_PICK = 5
_PICKS_PER_CHANGE = 30
_PROMISING_SHARE = 0.1


def grow(samples: Samples, field: Field, counts: Indices, objective: Objective) -> Indices:
    """Start from learnable samples, and add those of high reducible loss in geometric steps.

    Each step takes a random part of its best, since the very best are much alike.
    """
    rng, picks = samples.rng, field.fixed
    limits = np.maximum(_OFFERED // len(counts), _OFFERS_PER_PICK * counts)
    pools = [rng.permutation(rows)[:n] for rows, n in zip(field.candidates, limits, strict=True)]
    for step, share in enumerate(tracked(np.geomspace(_FIRST_SHARE, 1, _STEPS + 1), "Growing")):
        missing = np.ceil(share * counts - 1e-9).astype(int)
        missing -= np.bincount(samples.y[picks], minlength=len(counts))
        offers = {c: pools[c][~np.isin(pools[c], picks)] for c in np.flatnonzero(missing > 0)}
        if not offers:
            continue
        rows, merit = np.concatenate(list(offers.values())), np.empty(len(samples.y))
        if step == 0:
            merit[rows] = objective.learnability(rows) / rng.exponential(size=len(rows))
        else:
            merit[rows] = objective.reducible_loss(objective.fit(picks), rows)
        for class_id, own in offers.items():
            best = own[descending(merit[own])[: missing[class_id] * (_BATCHES if step else 1)]]
            picks = np.concatenate([picks, rng.permutation(best)[: missing[class_id]]])
    return picks


def polish(
    samples: Samples, field: Field, picks: Indices, model: Any, objective: Objective, n_fits: int
) -> tuple[Indices, float]:
    """Swap a few picks for samples of high reducible loss, and keep what raises the score.

    `model` is the one that `picks` train. It stops when the objective has made `n_fits` in all.
    """
    rng, best = samples.rng, objective.score(model)
    rows = np.intersect1d(objective.rows, np.concatenate(field.candidates))
    has_spares = np.isin(samples.y[picks], samples.y[np.setdiff1d(rows, picks)])
    movable = np.flatnonzero(has_spares & ~np.isin(picks, field.fixed))
    if len(movable) == 0:
        return picks, best
    ranked = rows[descending(objective.reducible_loss(model, rows))]
    while objective.n_fits < n_fits:
        trial, is_picked = picks.copy(), np.zeros(len(samples.y), dtype=bool)
        is_picked[picks] = True
        for slot in rng.permutation(movable)[: max(1, len(picks) // _PICKS_PER_CHANGE)]:
            own = ranked[samples.y[ranked] == samples.y[picks[slot]]]
            if len(free := own[~is_picked[own]]):  # Another slot may have taken the last.
                trial[slot] = rng.choice(free[: 1 + int(_PROMISING_SHARE * len(free))])
                is_picked[[picks[slot], trial[slot]]] = False, True
        if (score := objective.score(model := objective.fit(trial))) > best:
            picks, best = trial, score
            ranked = rows[descending(objective.reducible_loss(model, rows))]
    return picks, best
