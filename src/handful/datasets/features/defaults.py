"""Which features suit a dataset. The commands and the workflow's `auto` both ask here."""

import numpy as np

from handful.datasets.dataset import Dataset

# A fade or a change of light is part of what a video shows, so its frames keep their length.
_BY_KIND = {
    "table": "standardised",
    "array": "standardised",
    "images": "pixels",
    "video": "raw_pixels",
}
_EMBEDDING_WIDTH = 60
_SPREAD_ROWS = 5000
_ONE_UNIT = 50


def default_features(dataset: Dataset) -> str:
    """Name the feature set of the catalogue that is used unless another is asked for."""
    return "raw" if dataset.kind == "array" and _is_embedding(dataset) else _BY_KIND[dataset.kind]


def _is_embedding(dataset: Dataset) -> bool:
    """Many columns in one unit: standardising would only magnify the quiet ones."""
    if dataset.samples.shape[1] <= _EMBEDDING_WIDTH:
        return False
    rows = dataset.training_rows[:: 1 + len(dataset) // _SPREAD_ROWS]
    spreads = np.sqrt(np.ma.masked_invalid(dataset.samples[rows]).var(axis=0).filled(0))
    spreads = spreads[spreads > 0]
    return bool(len(spreads) and spreads.max() <= _ONE_UNIT * np.median(spreads))
