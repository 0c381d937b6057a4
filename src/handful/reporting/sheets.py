"""Contact sheets of what the methods chose or learned, class by class."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from natsort import index_natsorted

from handful.core.types import Array
from handful.reporting.pictures import Strip, blocks_of, contact_sheet, stretched
from handful.reporting.results import Exhibit

_TILES = 24


def has_pictures(exhibit: Exhibit) -> bool:
    """Say whether a method's picks or prototypes can be shown as images."""
    return _representatives(exhibit) is not None


def _representatives(exhibit: Exhibit) -> tuple[Array, Array, Array] | None:
    """Return the images of a method's picks or prototypes, their classes and outlier marks."""
    if exhibit.samples.ndim < 3:
        return None
    if "indices" in exhibit.arrays:
        rows = exhibit.arrays["indices"]
        return exhibit.samples[rows], exhibit.codes[rows], exhibit.is_outlier[rows]
    if "X_train" not in exhibit.arrays:
        return None
    images = stretched(exhibit.arrays["X_train"], exhibit.samples)
    return (
        None if images is None else (images, exhibit.arrays["y_train"], np.zeros(len(images), bool))
    )


def class_sheet(fits: pd.DataFrame, open_row: Callable[[pd.Series], Exhibit]) -> Figure:
    """Give each fit a row, with the first few representatives of the first few classes."""
    shown = {}
    for _, fit in fits.iterrows():
        exhibit = open_row(fit)
        if found := _representatives(exhibit):
            shown[fit.title] = found
    width = min(_TILES // 3, max(np.bincount(codes).max() for _, codes, _ in shown.values()))
    classes = index_natsorted(exhibit.classes.tolist())[: _TILES // width]
    strips = {}
    for title, (images, codes, is_outlier) in shown.items():
        rows, places = blocks_of([np.flatnonzero(codes == code) for code in classes], width)
        strips[title] = Strip(images[rows], marked=is_outlier[rows].tolist(), places=places)
    _, starts = blocks_of([np.arange(width)] * len(classes), width)
    names = [str(name)[: 4 * width] for name in exhibit.classes[classes]]
    return contact_sheet(strips, dict(zip(starts[::width], names, strict=True)))
