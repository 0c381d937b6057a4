"""What every protocol takes and gives."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Any, TypeAlias

import numpy as np

from handful.core.clock import cpu_seconds
from handful.core.types import Array, Floats, Indices, Mask

UNFINISHED = "unfinished"  # The one status that is not stored: it says nothing of the method.
LEFT_FOR_CLASSIFIERS = ("indices", "X_train", "y_train", "X_test")
_MOST_VALIDATED = 5000


@dataclass(frozen=True)
class Trial:
    """One training set and its test set, as features and encoded labels or, as floats, numbers."""

    X: Floats
    y: Array
    X_test: Floats
    y_test: Array
    seed: int = 0
    budget: Any = None
    is_outlier: Mask | None = None
    groups: Array | None = None
    times: Floats | None = None

    @property
    def is_number(self) -> bool:
        return self.y.dtype.kind == "f"

    @property
    def strata(self) -> Indices:
        """What folds and random draws keep in proportion: the classes, or all rows as one."""
        return np.zeros(len(self.y), dtype=np.intp) if self.is_number else self.y

    def require_budget(self, kept: int, *, per_class: bool = True) -> None:
        """Refuse more samples in all than the budget allows. A share may be rounded up."""
        sizes = np.bincount(self.strata) if per_class else np.array([len(self.y)])
        if self.budget is not None:
            is_share = isinstance(self.budget, float)
            quotas = np.ceil(self.budget * sizes - 1e-9) if is_share else self.budget * (sizes > 0)
            if kept > quotas.sum():
                raise ValueError(f"It kept {kept} samples, over its budget of {quotas.sum():.0f}.")

    def within(self, train: Indices, test: Indices | None = None) -> "Trial":
        """Train on some of the training rows; test on others of them, or on the same test set."""
        optional = {name: getattr(self, name) for name in ("is_outlier", "groups", "times")}
        trial = replace(
            self,
            X=self.X[train],
            y=self.y[train],
            **{name: values[train] for name, values in optional.items() if values is not None},
        )
        return trial if test is None else replace(trial, X_test=self.X[test], y_test=self.y[test])


@dataclass
class Outcome:
    """One row of measurements, the arrays worth keeping, and any rows of finer detail.

    The classifiers that evaluate an outcome train on the rows `indices`, if that is among the
    arrays; `X_train`, `y_train` and `X_test` replace the trial's own.
    """

    measures: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, Array] = field(default_factory=dict)
    details: list[dict[str, Any]] = field(default_factory=list)

    @classmethod
    def failure(cls, status: str, reason: str) -> "Outcome":
        return cls({"status": status, "reason": " ".join(reason.split())})

    @contextmanager
    def timing(self, name: str = "seconds") -> Iterator[None]:
        """Measure a block's processor time, and its elapsed time as `wall_<name>`."""
        start, wall_start = cpu_seconds(), perf_counter()
        yield
        self.measures[name] = round(cpu_seconds() - start, 6)
        self.measures[f"wall_{name}"] = round(perf_counter() - wall_start, 6)


Protocol: TypeAlias = Callable[[Any, Trial], Outcome]


def evaluated_trial(trial: Trial, arrays: dict[str, Array]) -> Trial:
    """Return what an outcome leaves for a classifier to learn from."""
    if "indices" in arrays:
        return trial.within(arrays["indices"])
    return Trial(
        arrays.get("X_train", trial.X),
        arrays.get("y_train", trial.y),
        arrays.get("X_test", trial.X_test),
        trial.y_test,
        trial.seed,
    )


def validation_trial(trial: Trial, arrays: dict[str, Array]) -> Trial | None:
    """Return the same with the training rows that a selector left out as its test set.

    None if the outcome is no selection, or if those are under a third: too few, and chosen oddly.
    """
    is_synthetic = {"X_train", "y_train"} <= arrays.keys() and "X_test" not in arrays
    rest = np.setdiff1d(np.arange(len(trial.y)), arrays.get("indices", []))
    if not (is_synthetic or "indices" in arrays) or 3 * len(rest) < len(trial.y):
        return None
    rest = rest[:: 1 + len(rest) // _MOST_VALIDATED]
    return replace(evaluated_trial(trial, arrays), X_test=trial.X[rest], y_test=trial.y[rest])
