"""Whether a column of numbers names classes, or is a quantity to predict."""

from typing import Literal

import numpy as np

from handful.core.types import Array

FEW_VALUES = 20
_RARE_SHARE = 0.25
_FILLED_SHARE = 0.75


def target_kind(values: Array) -> Literal["classes", "number", "either"]:
    """Class codes count up from 0 or 1, and each has members; a quantity's values are often rare.

    Many whole numbers that show one sign of each, or neither, could be either.
    """
    distinct, counts = np.unique(values, return_counts=True)
    is_whole, are_rare = (distinct % 1 == 0).all(), np.mean(counts <= 2) >= _RARE_SHARE
    if len(distinct) <= FEW_VALUES:
        return (
            "number" if not is_whole and len(distinct) >= _FILLED_SHARE * len(values) else "classes"
        )
    span = float(distinct[-1]) - min(float(distinct[0]), 1) + 1
    if not is_whole or (are_rare and len(distinct) < _FILLED_SHARE * span):
        return "number"
    return "classes" if len(distinct) == span and distinct[0] >= 0 and not are_rare else "either"


def is_quantity(y: Array) -> bool:
    """Decide for an estimator, which cannot ask: whole numbers that could be either are classes."""
    if y.dtype.kind not in "iuf" or not np.isfinite(y).all():
        return False
    return bool((y % 1 != 0).any()) or target_kind(y) == "number"
