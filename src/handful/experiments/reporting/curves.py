"""Line plots of one measure against another, one line per method."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from handful.rendering.axes import add_legend, numbered_axis, panels
from handful.rendering.palette import COLOURS
from handful.rendering.style import Style, numbered_style

_MAX_BANDS = 8
_DASHES = ("-", "--", "-.")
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
    for index, (axis, (title, shown)) in enumerate(zip(axes, groups, strict=True)):
        for name, own in shown.groupby("title", sort=False):
            values = own[y] * (100 if percent else 1)
            _line(axis, own[x], values, styles[name], len(methods) <= _MAX_BANDS)
        axis.set(title=title, xlabel=labels[0], ylabel="" if index % columns else labels[1])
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


def line_style(method: Any, **changes: Any) -> Style:
    """Return how to draw the method of a table's row."""
    if method.role == "ceiling":
        return {"color": "black", "linestyle": ":", "marker": "", "linewidth": 1.1} | changes
    if method.role == "chance":
        return {"color": "0.45", "linestyle": "--", "marker": "x", "linewidth": 1.1} | changes
    number = int(method["style"])
    if method.role == "published":  # Hollow, since it was not measured here.
        hollow = {"markerfacecolor": "white", "markersize": 4.5, "linewidth": 0.7}
        return numbered_style(number) | {"color": "black", "linestyle": ":"} | hollow | changes
    return {
        **numbered_style(number),
        "linestyle": _DASHES[number // len(COLOURS) % len(_DASHES)],
        "linewidth": 1.6 if method.role == "control" else 0.8,
        "zorder": 3 if method.role == "control" else 2,
        **changes,
    }
