"""A model's score against the number kept, and the search for the fewest that are enough."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from handful.evaluation.cost import HeldOut, Outcomes, Picks
from handful.methods.models.learner import Learner

_RANDOM_DRAWS = 3


class Point(NamedTuple):
    """The leading metric with so many samples: selected, and drawn at random."""

    kept: int
    selected: float
    random: float


class Curve:
    """Measures one size after another on the same held-out samples."""

    def __init__(self, held_out: HeldOut, learner: Learner, everything: Outcomes | None) -> None:
        self.held_out, self._learner = held_out, learner
        self.everything = everything or held_out.outcomes(learner, held_out.everything())
        self._points: dict[int, Point] = {}

    @property
    def points(self) -> list[Point]:
        return sorted(self._points.values())

    @property
    def ceiling(self) -> float:
        """The leading metric with all the training samples."""
        return self.held_out.leading(self.everything)

    def measure(self, picks: Picks) -> Outcomes:
        """Add a point, and return the outcomes of its picks."""
        selected = self.held_out.outcomes(self._learner, picks)
        self.add(picks, selected, self.held_out.at_random(self._learner, picks, _RANDOM_DRAWS))
        return selected

    def add(self, picks: Picks, selected: Outcomes, random: Outcomes) -> None:
        """Add a point that has been measured."""
        kept = round(float(np.mean([len(rows) for rows in picks])))
        self._points[kept] = Point(
            kept, self.held_out.leading(selected), self.held_out.leading(random)
        )


def smallest_budget(
    curve: Curve, choose: Callable[[int], Picks], largest: int, points: float
) -> int:
    """Find the smallest budget that surely loses at most `points`; or else return `largest`.

    The far end of the loss's 95% interval must hold for every metric, and no class may lose over
    half its recall. Budgets rise by factors of about 1.4, and are bisected, which assumes that
    more is seldom worse.
    """
    held_out, everything = curve.held_out, curve.everything

    def is_enough(budget: int) -> bool:
        ours = curve.measure(choose(budget))
        if any(100 * held_out.lead(ours, everything, m).low < -points for m in held_out.metrics):
            return False
        return held_out.is_number or bool(
            (held_out.recalls(ours) >= held_out.recalls(everything) / 2).all()
        )

    budgets = np.unique(np.round(largest / np.sqrt(2) ** np.arange(2 * np.log2(largest) + 1)))
    too_few, enough = -1, len(budgets) - 1
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(int(budgets[middle])) else (middle, enough)
    return int(budgets[enough])
