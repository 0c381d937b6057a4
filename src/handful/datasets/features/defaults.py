"""Which features suit a dataset. The commands and the workflow's `auto` both ask here."""

import numpy as np

from handful.datasets.dataset import Dataset

_SMALL_SIDE = 128
_ROWS_LOOKED_AT = 5000
_QUIET = 0.1
_FEWEST_COMPONENTS = 8


def default_features(dataset: Dataset) -> str:
    """Name the feature set of the catalogue that is used unless another is asked for."""
    if dataset.kind == "video":  # A fade or a change of light is part of what it shows.
        return "raw_pixels"
    if dataset.kind == "images":
        side = dataset.original_side or max(dataset.samples.shape[1:3])
        is_photograph = dataset.samples.ndim == 4 or side > _SMALL_SIDE
        return "embeddings" if is_photograph and dataset.times is None else "adaptive_pixels"
    kinds = [column.kind for column in dataset.schema if column.kind != "caption"]
    if "text" in kinds:
        return "embeddings"
    if kinds == ["vector"] or (dataset.kind == "array" and _has_one_unit(dataset)):
        return "raw"
    return "columns" if set(kinds) - {"number"} else "standardised"


def _has_one_unit(dataset: Dataset) -> bool:
    """Recognise embeddings by their rows of one length, pixels by their columns of one range, and
    principal components by their centred columns of falling spread.

    Standardising would only magnify their quiet columns.
    """
    rows = dataset.samples[dataset.training_rows[:: 1 + len(dataset) // _ROWS_LOOKED_AT]]
    rows = rows[:, np.ptp(rows, axis=0) > 0]  # Less those with gaps.
    if rows.size == 0:
        return False
    lengths, spreads = np.linalg.norm(rows, axis=1), rows.std(axis=0)
    is_full = np.ptp(rows, axis=0) >= (1 - _QUIET) * np.ptp(rows)
    is_pixels = is_full.mean() > 0.5 and spreads.min() < _QUIET * spreads.max()
    has_one_length = np.isclose(lengths, np.median(lengths), rtol=0.01).mean() > 0.9
    is_components = (
        len(spreads) >= _FEWEST_COMPONENTS
        and np.corrcoef(np.argsort(-spreads), np.arange(len(spreads)))[0, 1] > 0.95
        and np.median(np.abs(rows.mean(axis=0)) / spreads) < _QUIET
    )
    return bool(is_pixels or has_one_length or is_components)
