"""Runs any selector, ours or not, and checks what it picked."""

from typing import Any

import numpy as np
from sklearn.base import is_regressor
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


def target_for(selector: Any, y: Array | None, *, is_number: bool) -> Array | None:
    """Return what to fit a selector with. Only one that trains a model has a use for numbers."""
    if not is_number:
        return y
    model = selector.get_params().get("model")
    if model is not None and (isinstance(model, str) or is_regressor(model)):
        return y
    if model is not None or get_tags(selector).target_tags.required:
        raise NotApplicableError(f"{type(selector).__name__} needs classes here, not a number.")
    return None
