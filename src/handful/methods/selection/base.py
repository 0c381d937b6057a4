"""The contract of a selector, and the checks that all selectors share."""

import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import (
    Tags,
    _safe_indexing,
    check_array,
    check_consistent_length,
    check_random_state,
    column_or_1d,
    indexable,
)

from handful.core.blocks import take_rows
from handful.core.budget import Budget, budget_parameter, check_budget
from handful.core.checks import check_samples, encode_labels
from handful.core.progress import tracked
from handful.core.targets import is_quantity
from handful.core.threads import in_parallel
from handful.core.types import Array, Floats, Indices, Seed
from handful.methods.selection.samples import Samples, eligible_rows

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

    def fit(self, X: Any, y: Any = None, *, include: Any = None, exclude: Any = None) -> Self:
        """Choose among the rows of `X`.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
        y : array-like or None
            With labels, each class has its own budget. With a numeric target, or None, the budget
            is the total. Whole numbers are labels, unless they are many, scattered and often
            rare.
        include : row numbers, mask or None
            These are kept, and count toward the budget.
        exclude : row numbers, mask or None
            These and their copies take no part.
        """
        return self._fit_prepared(self._prepare(X, y, include, exclude))

    def _prepare(self, X: Any, y: Any, include: Any, exclude: Any) -> Samples:
        self._check_parameters()
        X = check_samples(X, self)
        rows, included = eligible_rows(X, include, exclude)
        if len(included) and not budget_parameter(self):
            raise ValueError(f"include needs a budget, and {type(self).__name__} has none.")
        classes, values, y_encoded = None, None, np.zeros(len(rows), dtype=np.intp)
        if y is not None and self._is_number(y := column_or_1d(y, warn=True)):
            if self._needs_labels:
                raise ValueError(f"{type(self).__name__} needs classes, but y is continuous.")
            check_consistent_length(X, y)
            values = check_array(y, ensure_2d=False, dtype=np.float64, input_name="y")[rows]
        elif y is not None or self._needs_labels:
            classes, y_encoded = encode_labels(y, X)
            present, y_encoded = np.unique(y_encoded[rows], return_inverse=True)
            classes = classes[present]
        return Samples(
            take_rows(X, rows), y_encoded, classes, values, included, rows, len(X), self._rng()
        )

    def _rng(self) -> np.random.RandomState:
        return check_random_state(getattr(self, "random_state", 0))

    def _is_number(self, y: Array) -> bool:
        return is_quantity(y)

    def _fit_prepared(self, samples: Samples) -> Self:
        """Choose. One set of samples serves for any number of budgets."""
        self.rejected_: dict[int, str] = {}
        samples, y_encoded = replace(samples, rng=self._rng()), samples.y
        chosen = samples.with_included(np.asarray(self._select(samples), dtype=np.intp))
        self.indices_ = samples.origins[chosen[np.argsort(y_encoded[chosen], kind="stable")]]
        self.rejected_ = {
            int(samples.origins[row]): self.rejected_[row]
            for row in np.setdiff1d(list(self.rejected_), samples.included).astype(int).tolist()
        }
        for class_id in np.setdiff1d(y_encoded, y_encoded[chosen]):
            message = (
                f"{samples.class_name(class_id)} has no sample left after {type(self).__name__}."
            )
            warnings.warn(message, SelectionWarning, stacklevel=3)
        return self

    def fit_resample(self, X: Any, y: Any = None, **rows_named: Any) -> tuple[Any, Any]:
        """Fit, and return the chosen rows of `X` and `y` in the containers that they came in."""
        rows = self.fit(X, y, **rows_named).indices_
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

    Without labels, or with a numeric target, the data is one class, so a count is the total. A
    class with no more distinct rows than its budget is kept whole, in row order.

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
        return samples.quotas(self.budget)

    def _select(self, samples: Samples) -> Indices:
        return self._fill(samples, self._quotas(samples))

    def _offered(self, samples: Samples, quotas: Indices) -> Indices:
        return samples.without(self.rejected_)

    def _fill(self, samples: Samples, quotas: Indices) -> Indices:
        """Choose each class's quota, among the rows that are offered."""
        members, equals = samples.members, samples.equals
        is_left = np.isin(np.arange(len(samples.X)), self._offered(samples, quotas))
        seeds = samples.rng.randint(2**31, size=len(members))

        def choose(class_id: int) -> Indices:
            rows = members[class_id][is_left[members[class_id]]]
            _, first, copies = np.unique(equals[rows], return_index=True, return_counts=True)
            rows, copies = rows[np.sort(first)], copies[np.argsort(first)]
            if len(rows) <= quotas[class_id]:
                return rows
            rng = np.random.RandomState(seeds[class_id])
            pool = Pool(take_rows(samples.X, rows), copies, rows, rng)
            return rows[self._choose(pool, int(quotas[class_id]))]

        y = range(len(members))
        is_worth_threads = self._is_thread_safe and samples.X.size > _PARALLEL_ENTRIES
        chosen = (
            in_parallel(choose, y, "Choosing")
            if is_worth_threads
            else [choose(class_id) for class_id in tracked(y, "Choosing")]
        )
        for class_id, (rows, quota) in enumerate(zip(chosen, quotas, strict=True)):
            if len(rows) < min(quota, len(members[class_id])):
                warnings.warn(
                    f"{samples.class_name(class_id)} gives {len(rows)} of the {quota} samples "
                    "asked for: its other rows repeat these, or were rejected.",
                    SelectionWarning,
                    stacklevel=5,
                )
        return samples.with_included(np.concatenate(chosen))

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
