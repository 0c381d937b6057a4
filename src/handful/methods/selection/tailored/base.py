"""What the selectors share that train the real model while they choose."""

from typing import Any

from sklearn.base import is_regressor
from sklearn.metrics import get_scorer_names
from sklearn.utils import get_tags

from handful.core.checks import check_choice
from handful.core.errors import NotApplicableError
from handful.core.types import Array
from handful.methods.models.learner import Learner, check_model
from handful.methods.selection.base import BudgetedSelector
from handful.methods.selection.tailored.objective import scorings


class ModelSelector(BudgetedSelector):
    """A wrapper method, as the literature calls it: its picks are for one `model`."""

    model: Any
    scoring: Any

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_model(self.model)
        for scoring in scorings(self.scoring):
            if scoring is not None and not callable(scoring):
                check_choice("scoring", scoring, get_scorer_names())

    def _is_number(self, y: Array) -> bool:
        if not isinstance(self.model, str):
            return is_regressor(self.model)
        names = [one for one in scorings(self.scoring) if isinstance(one, str)]
        if any(name in ("accuracy", "balanced_accuracy") for name in names):
            return False
        return any(name == "r2" or name.endswith("_error") for name in names) or super()._is_number(
            y
        )


def wrapper_in(selector: Any) -> ModelSelector | None:
    """Return the selector, or the one inside it, that trains a model."""
    parts = [selector, *selector.get_params().values()]
    return next((part for part in parts if isinstance(part, ModelSelector)), None)


def for_numbers(selector: Any, values: Array) -> Array | None:
    """Ready a selector for a target that is known to be a number, and return its `y`.

    A named model becomes its regressor, so that whole numbers are not taken for classes. A
    selector that trains no model has no use for the numbers.
    """
    if wrapper := wrapper_in(selector):
        wrapper.set_params(model=Learner.of(wrapper.model, None, None).estimator)
        return values
    if get_tags(selector).target_tags.required:
        raise NotApplicableError(f"{type(selector).__name__} needs classes, not a number.")
    return values if "model" in selector.get_params() else None
