"""What a selector chooses from, once it has been checked."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from handful.core.budget import Budget, class_quotas
from handful.core.checks import class_members
from handful.core.duplicates import first_copies
from handful.core.errors import InputError
from handful.core.neighbours import nearest
from handful.core.types import Array, Floats, Indices

Value = TypeVar("Value")


@dataclass(frozen=True)
class Samples:
    """Checked input, less the excluded rows; `origins` are the caller's numbers for the rest.

    Without labels, or if the target is the numbers `values`, `classes` is None and `y` is all 0.
    """

    X: Floats
    y: Indices
    classes: Array | None
    values: Floats | None
    included: Indices
    origins: Indices
    n_given: int
    rng: np.random.RandomState
    _memo: dict[Hashable, Any] = field(default_factory=dict)

    @property
    def members(self) -> list[Indices]:
        """The rows of each class."""
        return class_members(self.y)

    @property
    def equals(self) -> Indices:
        """For each row, the first that equals it."""
        return self.once("equals", lambda: first_copies(self.X))

    @property
    def labels(self) -> Array | None:
        """Each row's label or number, as the caller gave it."""
        return self.values if self.classes is None else self.classes[self.y]

    @property
    def targets(self) -> Array:
        """What a model is to predict: `y`, or `values`."""
        return self.y if self.values is None else self.values

    def class_name(self, class_id: int) -> str:
        """Name a class for a message."""
        return "The data" if self.classes is None else f"Class {self.classes.tolist()[class_id]!r}"

    def quotas(self, budget: Budget) -> Indices:
        """Return how many each class may keep, which its included rows may not exceed."""
        quotas = class_quotas(budget, self.classes, np.bincount(self.y))
        counts = np.bincount(self.y[self.included], minlength=len(quotas))
        for class_id in np.flatnonzero(counts > quotas).tolist():
            raise InputError(
                f"{self.class_name(class_id)} has {counts[class_id]} rows to include, but a budget "
                f"of {quotas[class_id]}. Included rows count toward it."
            )
        return quotas

    def without(self, rejected: Iterable[int]) -> Indices:
        """Return the rows that are left. An included row is never rejected."""
        return np.setdiff1d(np.arange(len(self.X)), np.setdiff1d(list(rejected), self.included))

    def for_caller(self, scores: Floats) -> Floats:
        """Return a value for each of the caller's rows: NaN for those that took no part."""
        spread = np.full(self.n_given, np.nan)
        spread[self.origins] = scores
        return spread

    def in_space(self, X: Floats) -> "Samples":
        """Describe the same samples by other features."""
        # Rounding can part identical rows, which must not both be picked.
        return replace(self, X=X[first_copies(self.X)], _memo={})

    def once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        """Keep work that does not depend on the budget, for the next budget."""
        if key not in self._memo:
            self._memo[key] = compute()
        return self._memo[key]

    def with_included(self, picks: Indices) -> Indices:
        """Put the included rows first, in place of the picks of their class that lie nearest."""
        kept = picks[~np.isin(picks, self.included)]
        for class_id in np.unique(self.y[np.setdiff1d(self.included, picks)]):
            included, own = (rows[self.y[rows] == class_id] for rows in (self.included, kept))
            gaps = nearest(self.X[own], self.X[included])[1][:, 0]
            displaced = own[np.argsort(gaps, kind="stable")[: len(np.setdiff1d(included, picks))]]
            kept = kept[~np.isin(kept, displaced)]
        return np.concatenate([self.included, kept])


def eligible_rows(X: Floats, include: Any, exclude: Any) -> tuple[Indices, Indices]:
    """Return the rows to choose from, and the positions of the included ones among them.

    Copies of a named row go too: picking one would undo its exclusion, or repeat its inclusion.
    """
    included, excluded = _rows("include", include, len(X)), _rows("exclude", exclude, len(X))
    if len(both := np.intersect1d(included, excluded)):
        raise ValueError(f"Row {both[0]} is in both include and exclude.")
    if len(included) + len(excluded) == 0:
        return np.arange(len(X)), included
    originals = first_copies(X)
    is_eligible = ~np.isin(originals, originals[np.concatenate([included, excluded])])
    is_eligible[included] = True
    if not is_eligible.any():
        raise ValueError("exclude leaves no row to choose from.")
    rows = np.flatnonzero(is_eligible)
    return rows, np.searchsorted(rows, included)


def _rows(name: str, given: Any, n_samples: int) -> Indices:
    rows = np.asarray([] if given is None else sorted(given) if isinstance(given, set) else given)
    if rows.dtype == bool and rows.shape == (n_samples,):
        return np.flatnonzero(rows)
    is_rows = rows.ndim == 1 and (rows.dtype.kind in "iu" or rows.size == 0)
    if not is_rows or ((rows < 0) | (rows >= n_samples)).any():
        raise ValueError(f"{name} must be row numbers from 0 to {n_samples - 1}, or a mask.")
    return np.array(list(dict.fromkeys(rows.tolist())), dtype=np.intp)
