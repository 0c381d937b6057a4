"""From the size that a user asks for to a selector's budget."""

from dataclasses import astuple, dataclass
from numbers import Real
from typing import Any

import numpy as np

from handful.core.budget import Budget, share_out
from handful.core.errors import InputError
from handful.core.types import Array, Indices
from handful.curation.inputs import check_whole
from handful.datasets.dataset import Dataset

OPTIONS = "`per_class`, `count`, `share` or `within`"


@dataclass(frozen=True)
class Size:
    """How many to keep: at most one of these is set."""

    per_class: int | None = None
    count: int | None = None
    share: float | None = None
    within: float | None = None

    def __post_init__(self) -> None:
        check_whole("per_class", self.per_class)
        check_whole("count", self.count)
        if self.share is not None and not (_is_number(self.share) and 0 < self.share <= 1):
            raise InputError(
                f"`share` must be above 0 and at most 1, as 0.1 is, not {self.share!r}."
            )
        if self.within is not None and not (_is_number(self.within) and 0 <= self.within < 100):
            raise InputError(
                f"`within` must be a number of points from 0 to 100, not {self.within!r}."
            )
        if sum(value is not None for value in astuple(self)) > 1:
            raise InputError(f"Give only one of {OPTIONS}.")

    def __bool__(self) -> bool:
        return any(value is not None for value in astuple(self))


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


@dataclass(frozen=True)
class Budgets:
    """One rule for all sizes, each of which is one whole number: its `level`.

    Attributes
    ----------
    labels : the classes as the selector sees them, or None
    sizes, floors : for each class, the samples to choose from and the included ones
    rule : "each" keeps the level of each class, and "total" that many in all. "largest" keeps it of
        the largest class and of the others in proportion, but at least its root, for the rare.
    """

    labels: Array | None
    sizes: Indices
    floors: Indices
    rule: str

    @classmethod
    def of(
        cls,
        size: Size,
        dataset: Dataset,
        included: Indices,
        labels: Array | None,
        *,
        is_wrapper: bool,
    ) -> "Budgets":
        sizes, floors = (
            np.bincount(dataset.y[rows], minlength=len(dataset.classes))
            for rows in (dataset.training_rows, included)
        )
        rule = "total" if size.count or size.share else "each"
        # Equal counts would shift the classes' odds, which a model that is not 1-NN learns too.
        return cls(
            labels, sizes, floors, "largest" if size.within is not None and is_wrapper else rule
        )

    def level_for(self, size: Size) -> int | None:
        """Return the level that was asked for, or refuse it before any work is done."""
        level = size.per_class or size.count
        if size.share:
            level = max(round(size.share * self.largest), int(np.count_nonzero(self.sizes)))
        if level is None:
            return None
        self(int(level))
        return int(level)

    @property
    def largest(self) -> int:
        """The level that keeps everything."""
        return int(self.sizes.sum() if self.rule == "total" else self.sizes.max())

    @property
    def smallest(self) -> int:
        """The lowest level that has room for every class and every included sample."""
        if self.rule == "total":
            return int(np.minimum(self.sizes, np.maximum(self.floors, 1)).sum())
        return max(1, int(self.floors.max())) if self.rule == "each" else 1

    def counts(self, level: int) -> Indices:
        """Return how many of each class a level keeps, at most."""
        if self.rule == "each":
            return np.full(len(self.sizes), level)
        if self.rule == "total":
            return share_out(level, self.sizes, self.floors)
        shares = np.maximum(level * self.sizes / self.sizes.max(), np.sqrt(level))
        return np.maximum(np.ceil(shares - 1e-9).astype(np.intp), self.floors)

    def __call__(self, level: int) -> Budget:
        if self.rule == "each":
            if level < self.smallest:
                raise InputError(
                    f"Included samples count toward the budget. One class has {self.smallest}, but "
                    f"`per_class` is {level}."
                )
            return level
        counts = self.counts(level)
        if self.labels is None:
            return max(level, int(counts[0]))
        return dict(zip(self.labels.tolist(), np.maximum(counts, 1).tolist(), strict=True))
