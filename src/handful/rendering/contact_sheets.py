"""Contact sheets: rows of small images."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from handful.core.types import Array
from handful.datasets.dataset import as_fractions
from handful.rendering.palette import COLOURS
from handful.rendering.style import PAGE_WIDTH, figure_width

_MAX_TILE = 0.8
_LETTER_WIDTH = 0.062
_CAPTION_HEIGHT = 0.14


@dataclass(frozen=True)
class Strip:
    """One row of a sheet. `marked` images get a frame; `positions` count tiles from the left."""

    images: Array
    captions: Sequence[str] = ()
    marked: Sequence[bool] = ()
    positions: Sequence[float] = ()


def contact_sheet(
    strips: Mapping[str, Strip], headings: Mapping[float, str] | None = None
) -> Figure:
    """Lay out one titled strip per row; `headings` stand over the given positions."""
    positions = {t: np.array(s.positions or range(len(s.images)), float) for t, s in strips.items()}
    columns = max(own.max(initial=0) for own in positions.values()) + 1
    height, width = next(iter(strips.values())).images.shape[1:3]
    room = figure_width(PAGE_WIDTH)
    margin = min(0.15 + _LETTER_WIDTH * max(map(len, strips)), room / 2)
    tile = min(_MAX_TILE, (room - margin) / columns)
    tall = tile * height / width
    pitch = tall + 0.02 + _CAPTION_HEIGHT * any(strip.captions for strip in strips.values())
    top = 0.2 if headings else 0.04

    # The axes measure inches from the top left corner.
    figure = Figure(figsize=(margin + columns * tile, top + len(strips) * pitch))
    axis = figure.add_axes((0, 0, 1, 1), frame_on=False, xticks=[], yticks=[])
    for position, heading in (headings or {}).items():
        axis.text(margin + position * tile, top - 0.04, heading, va="bottom", size=7, clip_on=True)
    for row, (title, strip) in enumerate(strips.items()):
        y, lefts = top + row * pitch, margin + positions[title] * tile
        axis.text(margin - 0.05, y + tall / 2, title, ha="right", va="center", size=7)
        for left, image in zip(lefts, as_fractions(strip.images), strict=True):
            extent = (left, left + 0.96 * tile, y + 0.96 * tall, y)
            axis.imshow(
                image.clip(0, 1), "gray", vmin=0, vmax=1, extent=extent, interpolation="none"
            )
        for left, caption in zip(lefts, strip.captions, strict=False):
            axis.text(left + tile / 2, y + tall, caption, ha="center", va="top", size=6)
        for left in lefts[np.flatnonzero(strip.marked)]:
            frame = Rectangle(
                (left, y), 0.96 * tile, 0.96 * tall, fill=False, ec=COLOURS[0], lw=1.5
            )
            axis.add_patch(frame)
    axis.set(xlim=(0, figure.get_figwidth()), ylim=(figure.get_figheight(), 0), aspect="auto")
    return figure


def blocks_of(groups: Sequence[Array], width: int) -> tuple[Array, list[float]]:
    """Join the first `width` items of each group, and place the groups a little apart."""
    groups = [group[:width] for group in groups]
    positions = [block * (width + 0.3) + i for block, g in enumerate(groups) for i in range(len(g))]
    return np.concatenate(groups), positions


def stretched(rows: Array, like: Array) -> Array | None:
    """Show learned vectors as images of the shape of `like`, each from black to white."""
    if rows.shape[1] != like[0].size:
        return None
    shifted = rows - rows.min(axis=1, keepdims=True)
    spans = shifted.max(axis=1, keepdims=True)
    return (shifted / np.where(spans > 0, spans, 1)).reshape(len(rows), *like.shape[1:])
