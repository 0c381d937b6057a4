"""Grids of axes, their ticks and their legend."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from handful.rendering.style import COLUMN_WIDTH, PAGE_WIDTH, Style

_MAX_TICKS = 7
_LEGEND_LINE = 0.145


def panels(
    count: int, columns: int = 4, *, height: float = 1.9, extra: float = 0, **shared: Any
) -> tuple[Figure, list[Axes]]:
    """Make a grid of axes: one column wide if it is a single one, else a page wide."""
    columns = min(count, columns)
    rows = -(-count // columns)
    width = COLUMN_WIDTH if columns == 1 else PAGE_WIDTH
    figure = Figure(figsize=(width, rows * height + extra), layout="constrained")
    axes = np.ravel(figure.subplots(rows, columns, **shared)).tolist()
    for unused in axes[count:]:
        unused.remove()
    return figure, axes[:count]


def numbered_axis(axis: Axes, values: Any, *, log: bool) -> None:
    """Tick the x axis with plain numbers: at the values themselves, if they are few."""
    if log and len(values) and np.min(values) > 0:
        axis.set_xscale("log")
        axis.xaxis.set_minor_locator(NullLocator())
        is_wide = np.max(values) > 30 * np.min(values)
        axis.xaxis.set_major_locator(LogLocator(subs=(1,) if is_wide else (1, 2, 5)))
    if len(values) <= _MAX_TICKS and np.allclose(values, np.round(values, 2)):
        axis.set_xticks(values)
    axis.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.6g}"))


def add_legend(figure: Figure, entries: Iterable[tuple[str, Style]]) -> None:
    """Put a legend under the figure, and make the figure taller by as much."""
    titles, styles = zip(*entries, strict=True)
    width, height = figure.get_size_inches()
    entry_width = 0.55 + 0.055 * max(map(len, titles))
    columns = int(np.clip(width // entry_width, 1, len(titles)))
    figure.set_size_inches(width, height + 0.1 + _LEGEND_LINE * -(-len(titles) // columns))
    handles = [Line2D([], [], **style) for style in styles]
    spacing = 1 if width <= COLUMN_WIDTH else 1.6
    figure.legend(handles, titles, loc="outside lower center", ncols=columns, columnspacing=spacing)
