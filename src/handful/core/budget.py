"""What a budget means for each class."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np

from handful.core.checks import check_between, check_count
from handful.core.errors import InputError
from handful.core.types import Array, Indices

Budget: TypeAlias = int | float | Mapping[Any, int]


def check_budget(budget: Any) -> None:
    """Refuse anything but a count, a share, or a count for each class."""
    if isinstance(budget, Mapping):
        for label, count in budget.items():
            check_count(f"budget[{label!r}]", count)
    elif isinstance(budget, Integral):
        check_count("budget", budget)
    else:
        check_between("budget, unless it is a whole number or a mapping,", budget, 0, 1)


def class_quotas(budget: Budget, classes: Array | None, sizes: Indices) -> Indices:
    """Return how many samples each class may keep."""
    if isinstance(budget, Mapping):
        if classes is None:
            raise ValueError("A budget for each class needs labels, but y is None.")
        if missing := [label for label in classes.tolist() if label not in budget]:
            raise ValueError(f"budget gives no count for the classes {missing}.")
        return np.array([budget[label] for label in classes.tolist()])
    if isinstance(budget, Integral):
        return np.full(len(sizes), budget)
    return np.maximum(1, np.floor(budget * sizes + 0.5)).astype(np.intp)


def budget_parameter(selector: Any, called: str = "budget") -> str | None:
    """Name the parameter that sets a selector's size, however deeply it is wrapped."""
    names = [name for name in selector.get_params() if name.rpartition("__")[2] == called]
    return min(names, key=lambda name: name.count("__"), default=None)


def share_out(count: int, sizes: Indices, floors: Indices | None = None) -> Indices:
    """Share `count` in proportion to `sizes`: at least one or its floor each, at most its size."""
    if count < np.count_nonzero(sizes):
        raise InputError(
            f"A count of {count} cannot give one sample to each of {len(sizes)} classes."
        )
    floors = np.minimum(sizes, 1 if floors is None else np.maximum(floors, 1))
    if count < floors.sum():
        raise InputError(
            f"Included samples count toward the budget. With one for each other class they need "
            f"{floors.sum():,}, but it is {count:,}."
        )
    # Sainte-Lague's seats: a class's next sample has the priority size / (2 held + 1).
    owners = np.repeat(np.arange(len(sizes)), sizes - floors)
    held = np.concatenate([np.arange(*bounds) for bounds in zip(floors, sizes, strict=True)])
    seats = np.argsort(-sizes[owners] / (2 * held + 1), kind="stable")[: count - floors.sum()]
    return floors + np.bincount(owners[seats], minlength=len(sizes))
