"""Contact sheets of what the methods chose or learned, class by class."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from natsort import index_natsorted

from handful.core.types import Array
from handful.experiments.reporting.results import FitArtifacts
from handful.rendering.contact_sheets import Strip, blocks_of, contact_sheet, stretched

_TILES = 24


def has_pictures(artifacts: FitArtifacts) -> bool:
    """Say whether a method's picks or prototypes can be shown as images."""
    return _representatives(artifacts) is not None


def as_pictures(learned: Array, artifacts: FitArtifacts) -> Array | None:
    """Show learned vectors as images, if the features were the pixels."""
    return stretched(learned, artifacts.samples) if artifacts.is_images else None


def _representatives(artifacts: FitArtifacts) -> tuple[Array, Array, Array] | None:
    """Return the images of a method's picks or prototypes, their classes and outlier marks."""
    if not artifacts.is_images:
        return None
    if "indices" in artifacts.arrays:
        rows = artifacts.arrays["indices"]
        return artifacts.samples[rows], artifacts.y[rows], artifacts.is_outlier[rows]
    if "X_train" not in artifacts.arrays:
        return None
    images = as_pictures(artifacts.arrays["X_train"], artifacts)
    return (
        None
        if images is None
        else (images, artifacts.arrays["y_train"], np.zeros(len(images), bool))
    )


def class_sheet(fits: pd.DataFrame, load_artifacts: Callable[[pd.Series], FitArtifacts]) -> Figure:
    """Give each fit a row, with the first few representatives of the first few classes."""
    shown = {}
    for _, fit in fits.iterrows():
        artifacts = load_artifacts(fit)
        if found := _representatives(artifacts):
            shown[fit.title] = found
    width = min(_TILES // 3, max(np.bincount(y).max() for _, y, _ in shown.values()))
    classes = index_natsorted(artifacts.classes.tolist())[: _TILES // width]
    strips = {}
    for title, (images, y, is_outlier) in shown.items():
        rows, positions = blocks_of([np.flatnonzero(y == class_id) for class_id in classes], width)
        strips[title] = Strip(images[rows], marked=is_outlier[rows].tolist(), positions=positions)
    _, starts = blocks_of([np.arange(width)] * len(classes), width)
    names = [str(name)[: 4 * width] for name in artifacts.classes[classes]]
    return contact_sheet(strips, dict(zip(starts[::width], names, strict=True)))


def whole_sheet(fit: pd.Series, load_artifacts: Callable[[pd.Series], FitArtifacts]) -> Figure:
    """Give each of the first classes a row of one fit's representatives."""
    found = _representatives(artifacts := load_artifacts(fit))
    assert found
    images, y, _ = found
    classes = [c for c in index_natsorted(artifacts.classes.tolist()) if c in y][:_TILES]
    return contact_sheet(
        {str(artifacts.classes[c]): Strip(images[y == c][:_TILES]) for c in classes}
    )
