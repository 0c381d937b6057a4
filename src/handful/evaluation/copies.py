"""Which samples of a dataset are copies, for whatever holds samples out or reports on them."""

from itertools import product

import numpy as np

from handful.core.blocks import as_floats, take_rows
from handful.core.distances import squared_norms
from handful.core.duplicates import first_copies
from handful.core.graph import neighbour_graph
from handful.core.types import Array, Floats, Indices
from handful.datasets.dataset import Dataset
from handful.datasets.features.columns import Standardised
from handful.datasets.features.defaults import default_features
from handful.datasets.features.thumbnails import WHOLE, thumbnails
from handful.datasets.schema import spans
from handful.methods.quality.copies import (
    NEIGHBOURS,
    Copies,
    Links,
    before_a_jump,
    find_copies,
    near_copies,
)

_CROPS = (WHOLE, (0.04, 0.96), (0.08, 0.92), (0, 0.95), (0.05, 1), (0, 0.9), (0.1, 1))
_LEAST_CROPPED_SIDE = 32
_CROP_CANDIDATES = 3
_LEAST_CORRELATION = 0.95


def copies_in(dataset: Dataset, embeddings: Array | None = None) -> Copies:
    """Compare rows by their default features; the rest as they look, and by `embeddings`."""
    y = np.where(dataset.labels == "", -1, dataset.y) if dataset.target == "classes" else dataset.y
    if dataset.kind in ("table", "array"):
        values = dataset.values
        return find_copies(_comparable(dataset, values), y, values)
    equals = first_copies(dataset.values)
    rows = np.unique(equals)
    links = [Links(rows[:0], rows[:0], np.empty(0))]
    if dataset.is_images:
        first, second, ratios = _look_alike(take_rows(dataset.samples, rows))
        links.append(Links(rows[first], rows[second], ratios))
    if embeddings is not None:
        links.append(near_copies(as_floats(embeddings)))
    return Copies.of(equals, np.zeros(len(dataset), dtype=bool), links, y)


def _comparable(dataset: Dataset, values: Array) -> Floats:
    """Let a date, a text or a category of many levels count as one number, or they would decide."""
    is_used = np.ones(values.shape[1], dtype=bool)
    for column, span in spans(dataset.schema):
        if column.kind == "date" or (column.kind == "category" and not column.levels):
            is_used[span][1:] = False
    if dataset.texts.size:  # Texts are numbered in their order, which says nothing of them.
        values = np.c_[dataset.samples, np.sin(1e3 * values[:, dataset.samples.shape[1] :])]
    scaler = Standardised(scale=default_features(dataset) != "raw")
    values = as_floats(values if is_used.all() else values[:, is_used])
    return scaler.fit(values).transform(values)


def _look_alike(images: Array) -> Links:
    small = thumbnails(images)
    neighbours, distances = neighbour_graph(small, NEIGHBOURS)
    if min(images.shape[1:3]) > _LEAST_CROPPED_SIDE and distances.shape[1] > _CROP_CANDIDATES:
        _allow_for_crops(images, small, neighbours, distances)
    links = before_a_jump(neighbours, distances)
    # Two shots of one face stand out from other faces too, but differ to the eye.
    gaps = (distances[links.first] * (neighbours[links.first] == links.second[:, None])).sum(axis=1)
    return links.where(1 - gaps**2 / 2 >= _LEAST_CORRELATION)


def _allow_for_crops(images: Array, small: Floats, neighbours: Indices, distances: Floats) -> None:
    """Lower the distance of promising pairs to the least between a crop of one and the other."""
    first, slots = np.nonzero(distances[:, :_CROP_CANDIDATES] < 0.9 * distances[:, -1:])
    second, least = neighbours[first, slots], distances[first, slots] ** 2
    rows, (ours, theirs) = np.unique([first, second], return_inverse=True)
    images = images[rows]
    for window in product(_CROPS, repeat=2) if len(rows) else ():
        crops = thumbnails(images, *window)
        for cropped, whole in ((ours, second), (theirs, first)):
            np.minimum(least, squared_norms(crops[cropped] - small[whole]), out=least)
    distances[first, slots] = np.sqrt(least)
    order = np.argsort(distances, axis=1, kind="stable")
    for table in (neighbours, distances):
        table[...] = np.take_along_axis(table, order, axis=1)
