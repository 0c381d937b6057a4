"""Line plots of one measure against another, a line a method."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from handful.reporting.style import COLUMN_WIDTH, Style, line_style, panels

_MAX_BANDS = 8
_MAX_TICKS = 7
_LEGEND_LINE = 0.145
_LEVEL_LINE: Style = {"marker": "", "linestyle": ":", "linewidth": 1.3}


def curves(
    rows: pd.DataFrame,
    x: str,
    y: str,
    labels: tuple[str, str],
    panel: str | None = None,
    *,
    log: bool = False,
    percent: bool = True,
    share_y: bool = True,
    columns: int = 4,
) -> Figure:
    """Plot means over splits, with a band of one standard deviation where there is room.

    A method without `x` is a level line, and one with a single `x` a point.
    """
    groups = list(rows.groupby(panel, sort=False)) if panel else [("", rows)]
    methods = rows.drop_duplicates("title")
    is_level = rows[x].isna().groupby(rows.title).all()
    styles = {
        row.title: line_style(row, **(_LEVEL_LINE if is_level[row.title] else {}))
        for _, row in methods.iterrows()
    }
    columns = 3 if len(groups) == 3 else columns  # One row, rather than a hole.
    figure, axes = panels(len(groups), columns, height=2.1, sharey=share_y)
    for place, (axis, (title, shown)) in enumerate(zip(axes, groups, strict=True)):
        for name, own in shown.groupby("title", sort=False):
            values = own[y] * (100 if percent else 1)
            _line(axis, own[x], values, styles[name], len(methods) <= _MAX_BANDS)
        axis.set(title=title, xlabel=labels[0], ylabel="" if place % columns else labels[1])
        numbered_axis(axis, shown[x].dropna().unique(), log=log)
    add_legend(figure, styles.items())
    return figure


def _line(axis: Axes, x: pd.Series, y: pd.Series, style: Style, band: bool) -> None:
    if x.isna().all():
        axis.axhline(y.mean(), **style)
        return
    mean, spread = y.groupby(x).mean(), y.groupby(x).std()
    axis.plot(mean.index, mean, **style)
    if band:
        axis.fill_between(
            mean.index, mean - spread, mean + spread, color=style["color"], alpha=0.12, lw=0
        )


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
