"""Grids of axes, their ticks and their legend."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from handful.rendering.style import COLUMN_WIDTH, PAGE_WIDTH, Style, figure_width

_MAX_TICKS = 7
_LONG_NAME = 30
_NARROW_HEIGHT = 1.35
_LEGEND_LINE = 0.145


def panels(
    count: int, columns: int = 4, *, height: float = 1.9, is_wide: bool = False, **shared: Any
) -> tuple[Figure, list[Axes]]:
    """Make a grid of axes: by default one column wide if it is a single one, else a page wide."""
    width = figure_width(COLUMN_WIDTH if min(count, columns) == 1 and not is_wide else PAGE_WIDTH)
    if width == COLUMN_WIDTH and count > 2:
        columns, height = min(columns, 2), min(height, _NARROW_HEIGHT) if columns > 1 else height
    rows = -(-count // min(count, columns))
    columns = -(-count // rows)  # Even rows, rather than a hole.
    figure = Figure(figsize=(width, rows * height), layout="constrained")
    axes = np.ravel(figure.subplots(rows, columns, **shared)).tolist()
    for unused in axes[count:]:
        unused.remove()
    return figure, axes[:count]


def named_rows(count: int, names: Sequence[str], title_lines: int = 1) -> tuple[Figure, list[Axes]]:
    """Make axes side by side, with a row for each name; in a column, one above the other."""
    across = 1 if figure_width(PAGE_WIDTH) == COLUMN_WIDTH else 3 if count > 4 else 4
    is_wide = max(map(len, names)) > _LONG_NAME
    height = 0.125 * (len(names) + title_lines) + 0.55
    figure, axes = panels(count, across, height=height, is_wide=is_wide, sharey=True)
    axes[0].set_yticks(range(len(names)), names)
    axes[0].set_ylim(len(names) - 0.4, -0.6)
    return figure, axes


def label_edges(axes: Sequence[Axes], x: str, y: str = "") -> None:
    """Name the x axis of each column's lowest panel, and the y axis of each row's first."""
    n_columns = axes[0].get_gridspec().ncols  # type: ignore[union-attr]
    for index, axis in enumerate(axes):
        is_lowest = index + n_columns >= len(axes)
        axis.set(xlabel=x if is_lowest else "", ylabel="" if index % n_columns else y)


def numbered_axis(axis: Axes, values: Any, *, log: bool) -> None:
    """Tick the x axis with plain numbers: at the values themselves, if they are few."""
    if log and len(values) and np.min(values) > 0:
        axis.set_xscale("log")
        axis.xaxis.set_minor_locator(NullLocator())
        span = np.max(values) / np.min(values)
        steps = (1,) if span > 100 else (1, 3) if span > 10 else (1, 2, 5)
        axis.xaxis.set_major_locator(LogLocator(subs=steps))
    if len(values) <= _MAX_TICKS and np.allclose(values, np.round(values, 2)):
        axis.set_xticks(values)
    axis.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.6g}"))


def add_legend(figure: Figure, entries: Iterable[tuple[str, Style]]) -> None:
    """Put a legend under the figure, and make the figure taller by as much."""
    titles, styles = zip(*entries, strict=True)
    width, height = figure.get_size_inches()
    lengths = [0.42 + 0.058 * len(title) for title in titles]

    def room(columns: int) -> float:
        return sum(map(max, np.array_split(lengths, columns)))

    columns = max(n for n in range(1, len(titles) + 1) if n == 1 or room(n) <= width)
    figure.set_size_inches(width, height + 0.1 + _LEGEND_LINE * -(-len(titles) // columns))
    handles = [Line2D([], [], **style) for style in styles]
    figure.legend(handles, titles, loc="outside lower center", ncols=columns, columnspacing=1)
