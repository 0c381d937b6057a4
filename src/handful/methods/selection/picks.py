"""Runs any selector, ours or not, and checks what it picked."""

from typing import Any

import numpy as np
from sklearn.utils import get_tags

from handful.core.errors import NotApplicableError
from handful.core.types import Array, Floats, Indices


def picks_of(selector: Any, n_samples: int) -> Indices:
    """Return the checked picks of a fitted selector: ours, a user's or imbalanced-learn's."""
    picks = getattr(selector, "indices_", getattr(selector, "sample_indices_", None))
    return check_picks(picks, n_samples, f"{type(selector).__name__}.indices_")


def run_selector(selector: Any, X: Floats, y: Array | None, **rows_named: Any) -> Any:
    """Fit through `fit_resample` if there is one: imbalanced-learn's samplers choose there."""
    return getattr(selector, "fit_resample", selector.fit)(X, y, **rows_named)


def check_picks(picks: Any, n_samples: int, name: str) -> Indices:
    """Refuse anything but distinct row numbers."""
    picks = np.asarray(picks)
    is_rows = picks.ndim == 1 and (picks.dtype.kind in "iu" or picks.size == 0)
    if not is_rows or len(np.intersect1d(picks, np.arange(n_samples))) < len(picks):
        raise ValueError(f"{name} must be distinct row numbers from 0 to {n_samples - 1}.")
    return picks.astype(np.intp)


def wrapper_in(selector: Any) -> Any:
    """Return the selector, or the one inside it, that trains a model; or None."""
    # Importing its class would make every selector's results depend on the models' code.
    parts = [selector, *selector.get_params().values()]
    return next((part for part in parts if hasattr(part, "expect_numbers")), None)


def for_numbers(selector: Any, values: Array) -> Array | None:
    """Ready a selector for a target that is known to be a number, and return its `y`.

    One that trains no model has no use for the numbers.
    """
    if wrapper := wrapper_in(selector):
        wrapper.expect_numbers()
    elif get_tags(selector).target_tags.required:
        raise NotApplicableError(f"{type(selector).__name__} needs classes, not a number.")
    return values if wrapper or "model" in selector.get_params() else None
