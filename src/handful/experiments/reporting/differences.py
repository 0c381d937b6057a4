"""What differs between two tidy tables of one study, timings aside."""

import numpy as np
import pandas as pd

from handful.experiments.reporting.schema import MEASUREMENT_KEYS

_NOT_MEASURES = r"seconds$|_file$|_record$|title$|^style$|^suite$|^role$|warnings$|^reason$"
_ROUNDING = 1e-6


def differences(new: pd.DataFrame, old: pd.DataFrame) -> tuple[dict[str, int], pd.DataFrame]:
    """Count the rows by their fate, and give each changed method's largest change of accuracy."""
    measures = new.columns.intersection(old.columns).difference(MEASUREMENT_KEYS)
    measures = measures[~measures.str.contains(_NOT_MEASURES)]
    both = new.merge(old, on=MEASUREMENT_KEYS, suffixes=("", "_old"))
    is_same = np.ones(len(both), dtype=bool)
    for name in measures:
        is_same &= _agree(both[name], both[f"{name}_old"])
    counts = {
        "Same": int(is_same.sum()),
        "Different": int((~is_same).sum()),
        "Only now": len(new) - len(both),
        "Only before": len(old) - len(both),
    }
    changed = both[~is_same]
    points = (
        100 * (changed.accuracy - changed.accuracy_old).fillna(changed.r2 - changed.r2_old).abs()
    )
    groups = points.groupby([changed.dataset.rename("Dataset"), changed.method.rename("Method")])
    return counts, groups.agg(**{"Rows": "size", "Largest change (points)": "max"}).round(2)


def _agree(new: pd.Series, old: pd.Series) -> np.ndarray:
    if pd.api.types.is_numeric_dtype(new) and pd.api.types.is_numeric_dtype(old):
        return np.isclose(new, old, rtol=_ROUNDING, atol=0, equal_nan=True)
    return ((new == old) | (new.isna() & old.isna())).to_numpy()
