"""Selectors that hand the choice to another selector, or to a plain function."""

from collections.abc import Callable, Mapping
from inspect import signature
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils import Tags, get_tags

from handful.core.budget import Budget, budget_parameter, check_budget
from handful.core.checks import check_samples
from handful.core.types import Array, Indices, Seed
from handful.methods.selection.base import Selector
from handful.methods.selection.picks import check_picks, picks_of, run_selector
from handful.methods.selection.samples import Samples


class Wrapper(Selector):
    """Prepares the samples, then lets `selector` choose."""

    selector: Any

    def _check_parameters(self) -> None:
        if name := budget_parameter(self.selector):
            check_budget(self.selector.get_params()[name])

    def _is_number(self, y: Array) -> bool:
        is_ours = isinstance(self.selector, Selector)
        return self.selector._is_number(y) if is_ours else super()._is_number(y)

    def _quotas(self, samples: Samples) -> Indices | None:
        if name := budget_parameter(self.selector):
            return samples.quotas(self.selector.get_params()[name])
        return None

    def _delegate(self, samples: Samples) -> Indices:
        """Fit a copy of the selector on the rows that have not been rejected."""
        self.selector_ = clone(self.selector)
        name, quotas = budget_parameter(self.selector), self._quotas(samples)
        if name and quotas is not None and isinstance(self.selector.get_params()[name], float):
            # A share refers to the whole class, not to what is left of it.
            counts = quotas.tolist()
            if samples.classes is None:
                self.selector_.set_params(**{name: counts[0]})
            else:
                by_label = dict(zip(samples.classes.tolist(), counts, strict=True))
                self.selector_.set_params(**{name: by_label})
        rows = samples.without(self.rejected_)
        labels = None if samples.labels is None else samples.labels[rows]
        # Another library's selector cannot be told of the included rows, which then join its picks.
        is_told = len(samples.included) and isinstance(self.selector_, Selector)
        named = {"include": np.searchsorted(rows, samples.included)} if is_told else {}
        run_selector(self.selector_, samples.X[rows], labels, **named)
        for row, reason in getattr(self.selector_, "rejected_", {}).items():
            self.rejected_[int(rows[row])] = reason
        return rows[picks_of(self.selector_, len(rows))]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = get_tags(self.selector).target_tags.required
        return tags


class InSpace(Wrapper):
    """Lets any selector choose in the space that a transformer learns.

    Parameters
    ----------
    transformer : transformer
        Fitted on the same samples and labels, for example `MGML()` or `PCA(50)`.
    selector : selector
        Chooses among the transformed samples.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that `selector` gave.
    transformer_ : transformer
        The fitted copy of `transformer`.
    selector_ : selector
        The fitted copy of `selector`.

    References
    ----------
    Ours.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> selector = handful.InSpace(handful.NCA(), handful.KMedoids(budget=2)).fit(X, y)
    >>> y[selector.indices_].tolist()
    [0, 0, 1, 1, 2, 2]
    """

    def __init__(self, transformer: Any, selector: Any) -> None:
        self.transformer = transformer
        self.selector = selector

    def _select(self, samples: Samples) -> Indices:
        self.transformer_ = clone(self.transformer)
        X = check_samples(self.transformer_.fit_transform(samples.X, samples.labels))
        return self._delegate(samples.in_space(X))


class FunctionSelector(Selector):
    """Makes a selector of a plain function that returns row numbers.

    Parameters
    ----------
    function : callable
        Called once, on all classes, as `function(X, y, budget, **kwargs)`; `y` is None without
        labels. It must return distinct row numbers.
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label. It is passed on
        as it is, for `function` to honour.
    kwargs : mapping or None
        More keyword arguments for `function`.
    random_state : int, RandomState or None
        Passed to `function` if it has a parameter of that name, unless `kwargs` holds one.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in the order that `function` gave.

    References
    ----------
    Ours.

    Examples
    --------
    >>> def largest(X, y, budget):
    ...     return np.argsort(-X[:, 0])[:budget]
    >>> handful.FunctionSelector(largest, budget=2).fit([[1], [9], [5]]).indices_.tolist()
    [1, 2]
    """

    def __init__(
        self,
        function: Callable[..., Any],
        budget: Budget = 25,
        kwargs: Mapping[str, Any] | None = None,
        random_state: Seed = 0,
    ) -> None:
        self.function = function
        self.budget = budget
        self.kwargs = kwargs
        self.random_state = random_state

    def _check_parameters(self) -> None:
        check_budget(self.budget)

    def _select(self, samples: Samples) -> Indices:
        if len(samples.included):
            samples.quotas(self.budget)  # Refuses more than there is room for.
        kwargs = dict(self.kwargs or {})
        if "random_state" in signature(self.function).parameters:
            kwargs.setdefault("random_state", self.random_state)
        picks = self.function(samples.X, samples.labels, self.budget, **kwargs)
        return check_picks(picks, len(samples.X), f"The result of {self.function.__name__}")
