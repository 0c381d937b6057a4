"""What the selectors share that train the real model while they choose."""

from typing import Any

from sklearn.base import is_regressor
from sklearn.metrics import get_scorer_names

from handful.core.checks import check_choice
from handful.core.types import Array
from handful.methods.models.learner import Learner, check_model
from handful.methods.selection.base import BudgetedSelector
from handful.methods.selection.tailored.objective import scorings


class ModelSelector(BudgetedSelector):
    """A wrapper method, as the literature calls it: its picks are for one `model`."""

    model: Any
    scoring: Any

    def expect_numbers(self) -> None:
        """Turn a named model into its regressor, so that no whole number is taken for a class."""
        self.model = Learner.of(self.model, None, None).estimator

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
