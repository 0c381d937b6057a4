"""Runs one selector on one training set, at any number of budgets."""

import gc
from collections.abc import Callable
from typing import Any

from sklearn.base import clone

from handful.core.blocks import LARGE, for_estimator
from handful.core.budget import Budget, budget_parameter
from handful.core.errors import InputError
from handful.core.types import Array, Floats, Indices
from handful.methods.quality.copies import Copies
from handful.methods.quality.findings import Findings
from handful.methods.selection.base import BudgetedSelector
from handful.methods.selection.picks import for_numbers, picks_of, run_selector
from handful.methods.selection.screening import ScreeningSelector
from handful.methods.selection.tailored.proposals import SEARCHES
from handful.methods.selection.tailored.selector import TailoredSelector


class Picker:
    """`selector` is a copy of the one given, as its last call left it.

    `findings` may be set to those of the same rows, which its screen then need not make.
    """

    def __init__(
        self,
        selector: Any,
        X: Floats,
        y: Array | None,
        included: Indices,
        copies: Copies,
        *,
        is_number: bool,
    ) -> None:
        self._copies = copies
        self.findings: Findings | None = None
        self._given, self.selector, self._X = selector, clone(selector), X
        self._y = for_numbers(self.selector, y) if is_number and y is not None else y
        self._named = {"include": included} if len(included) else {}
        self._refit: Callable[[], Any] | None = None

    def __call__(self, budget: Budget | None, *, is_quick: bool = False) -> Indices:
        """Return the picks. A quick search tries only the proposal that last led, briefly."""
        selector = self.selector
        if name := budget_parameter(selector):
            selector.set_params(**{name: budget})
        if isinstance(selector, TailoredSelector):
            selector.set_params(**self._effort(is_quick))
        try:
            # A user's subclass may do its own work in `fit`.
            if (
                isinstance(selector, ScreeningSelector)
                and type(selector).fit is ScreeningSelector.fit
            ):
                self._refit = self._refit or selector.refitter(
                    self._X, self._y, **self._named, copies=self._copies, findings=self.findings
                )
                self._refit()
            else:
                run_selector(selector, for_estimator(selector, self._X), self._y, **self._named)
            return picks_of(selector, len(self._X))
        except (ValueError, TypeError) as error:
            is_foreign = isinstance(budget, dict) and not isinstance(selector, BudgetedSelector)
            hint = " It may need `per_class`, not a count for each." * is_foreign
            cause = str(error).rstrip(".")
            raise InputError(f"{type(selector).__name__}: {cause}.{hint}") from error

    def rejects(self, budget: Budget) -> dict[int, str]:
        """Run a screening selector's screen alone."""
        self.selector.set_params(budget=budget)
        return self.selector.rejects(self._X, self._y, self._copies, self.findings)

    def finish(self) -> None:
        """Free what was kept for other budgets."""
        self._refit = None
        if self._X.size >= LARGE:
            gc.collect()  # A search's generators refer to each other.

    def _effort(self, is_quick: bool) -> dict[str, Any]:
        if not is_quick:
            return {"n_fits": self._given.n_fits, "proposals": self._given.proposals}
        scores = {n: s for n, s in getattr(self.selector, "scores_", {}).items() if n in SEARCHES}
        leader = [max(scores, key=scores.__getitem__)] if scores else self._given.proposals
        return {"n_fits": 0, "proposals": leader}
