"""Runs any selector, ours or not, and checks what it picked."""

from typing import Any

import numpy as np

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
