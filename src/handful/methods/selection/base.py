"""The contract of a selector, and the checks that all selectors share."""

import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, _safe_indexing, check_random_state, indexable

from handful.core.budget import Budget, check_budget, class_quotas
from handful.core.checks import check_samples, class_members, encode_labels
from handful.core.duplicates import distinct_rows
from handful.core.linear import take_rows
from handful.core.threads import in_parallel
from handful.core.types import Array, Floats, Indices, Seed

_PARALLEL_ENTRIES = 200_000


class SelectionWarning(UserWarning):
    """The selection is smaller than one would expect.

    A class has no sample left, or falls short of its budget because its other rows are repeats or
    were rejected.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warnings.simplefilter("always", handful.SelectionWarning)
    ...     _ = handful.KCenter(budget=3).fit([[0], [0], [0], [1]])  # Only two rows differ.
    >>> print(caught[0].message)
    The data gives 2 of the 3 samples asked for: its other rows repeat these, or were rejected.
    """


@dataclass(frozen=True)
class Samples:
    """Checked input. Without labels, `classes` is None and `y` is all 0."""

    X: Floats
    y: Indices
    classes: Array | None
    rng: np.random.RandomState

    @property
    def members(self) -> list[Indices]:
        """The rows of each class."""
        return class_members(self.y)

    @property
    def labels(self) -> Array | None:
        """Each row's label, as the caller gave it."""
        return None if self.classes is None else self.classes[self.y]

    def subset(self, rows: Indices) -> "Samples":
        """Keep some rows, of which every class must have one."""
        return replace(self, X=self.X[rows], y=self.y[rows])

    def class_name(self, class_id: int) -> str:
        """Name a class for a message."""
        return "The data" if self.classes is None else f"Class {self.classes.tolist()[class_id]!r}"


@dataclass(frozen=True)
class Pool:
    """The distinct rows of one class, how many copies each has, and where they came from."""

    X: Floats
    copies: Indices
    rows: Indices
    rng: np.random.RandomState


class Selector(BaseEstimator, ABC):
    """Chooses rows of a dataset.

    A subclass implements `_select(samples)`, which returns row numbers, best first within each
    class. `samples.X` holds the checked rows, `samples.y` their classes numbered from 0 (all 0
    without labels), `samples.members` the rows of each class, and `samples.rng` a `RandomState`.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class in order of first appearance, best first within a class.
    rejected_ : dict
        The rows that were found unfit to be chosen, each with its reason.

    Examples
    --------
    >>> class FirstOfEach(handful.Selector):
    ...     def _select(self, samples):
    ...         return [rows[0] for rows in samples.members]
    >>> FirstOfEach().fit([[0], [1], [8], [9]], ["a", "a", "b", "b"]).indices_.tolist()
    [0, 2]
    """

    _needs_labels: ClassVar[bool] = False

    def fit(self, X: Any, y: Any = None) -> Self:
        """Choose among the rows of `X`; with labels `y`, within each class."""
        self._check_parameters()
        X = check_samples(X, self)
        if y is None and not self._needs_labels:
            classes, y_encoded = None, np.zeros(len(X), dtype=np.intp)
        else:
            classes, y_encoded = encode_labels(y, X)
        samples = Samples(
            X, y_encoded, classes, check_random_state(getattr(self, "random_state", 0))
        )
        self.rejected_: dict[int, str] = {}
        chosen = np.asarray(self._select(samples), dtype=np.intp)
        self.indices_ = chosen[np.argsort(y_encoded[chosen], kind="stable")]
        for class_id in np.setdiff1d(y_encoded, y_encoded[chosen]):
            message = (
                f"{samples.class_name(class_id)} has no sample left after {type(self).__name__}."
            )
            warnings.warn(message, SelectionWarning, stacklevel=2)
        return self

    def fit_resample(self, X: Any, y: Any = None) -> tuple[Any, Any]:
        """Fit, and return the chosen rows of `X` and `y` in the containers that they came in."""
        rows = self.fit(X, y).indices_
        X, y = indexable(X, y)
        return _safe_indexing(X, rows), None if y is None else _safe_indexing(y, rows)

    def _check_parameters(self) -> None:
        """Refuse, by name, a parameter that cannot work."""

    @abstractmethod
    def _select(self, samples: Samples) -> Indices:
        """Return the chosen rows, best first within each class."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.target_tags.required = self._needs_labels
        return tags


class BudgetedSelector(Selector):
    """Chooses a stated number of distinct rows from each class.

    Without labels the data is one class, so a count is the total. A class with no more distinct
    rows than its budget is kept whole, in row order.

    A subclass implements `_choose(pool, count)`, which returns `count` positions in `pool.X`, best
    first. `pool.X` holds one class's distinct rows, and `pool.copies` how often each occurs.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, best first.

    Examples
    --------
    >>> class Largest(handful.BudgetedSelector):
    ...     def _choose(self, pool, count):
    ...         return np.argsort(-pool.X[:, 0])[:count]
    >>> Largest(budget=2).fit([[1], [9], [9], [5]]).indices_.tolist()  # The repeat is skipped.
    [1, 3]
    """

    # A subclass whose `_choose` may run for several classes at once says so here.
    _is_thread_safe = False

    def __init__(self, budget: Budget = 25) -> None:
        self.budget = budget

    def _check_parameters(self) -> None:
        check_budget(self.budget)

    def _quotas(self, samples: Samples) -> Indices:
        return class_quotas(self.budget, samples.classes, np.bincount(samples.y))

    def _select(self, samples: Samples) -> Indices:
        return self._fill(samples, self._quotas(samples))

    def _fill(self, samples: Samples, quotas: Indices) -> Indices:
        """Choose each class's quota, among the rows that have not been rejected."""
        members, rejected = (
            samples.members,
            np.isin(np.arange(len(samples.X)), list(self.rejected_)),
        )
        seeds = samples.rng.randint(2**31, size=len(members))

        def choose(class_id: int) -> Indices:
            rows = members[class_id][~rejected[members[class_id]]]
            X = take_rows(samples.X, rows)
            first, copies = distinct_rows(X)
            rows = rows[first]
            if len(rows) <= quotas[class_id]:
                return rows
            pool = Pool(take_rows(X, first), copies, rows, np.random.RandomState(seeds[class_id]))
            return rows[self._choose(pool, int(quotas[class_id]))]

        y = range(len(members))
        is_worth_threads = self._is_thread_safe and samples.X.size > _PARALLEL_ENTRIES
        chosen = (
            in_parallel(choose, y) if is_worth_threads else [choose(class_id) for class_id in y]
        )
        for class_id, (rows, quota) in enumerate(zip(chosen, quotas, strict=True)):
            if len(rows) < min(quota, len(members[class_id])):
                warnings.warn(
                    f"{samples.class_name(class_id)} gives {len(rows)} of the {quota} samples "
                    "asked for: its other rows repeat these, or were rejected.",
                    SelectionWarning,
                    stacklevel=4,
                )
        return np.concatenate(chosen)

    @abstractmethod
    def _choose(self, pool: Pool, count: int) -> Indices:
        """Return `count` positions in `pool.X`, best first. The pool has more rows than that."""


class SeededSelector(BudgetedSelector):
    """A budgeted selector that draws random numbers.

    A subclass implements `_choose(pool, count)`, as for `BudgetedSelector`, and draws from
    `pool.rng`: a `RandomState` for each class, seeded from `random_state`.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, best first.

    Examples
    --------
    >>> class Lottery(handful.SeededSelector):
    ...     def _choose(self, pool, count):
    ...         return pool.rng.permutation(len(pool.X))[:count]
    >>> Lottery(budget=2, random_state=1).fit_resample(np.eye(6), [0, 0, 0, 1, 1, 1])[1]
    [0, 0, 1, 1]
    """

    def __init__(self, budget: Budget = 25, random_state: Seed = 0) -> None:
        self.budget = budget
        self.random_state = random_state
