"""Plots of one measure against another, with a line or a row for each method."""

from itertools import cycle

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from handful.experiments.reporting.lines import grouped, styles_of
from handful.rendering.axes import add_legend, label_edges, named_rows, numbered_axis, panels
from handful.rendering.palette import GREY
from handful.rendering.style import Style

BANDS = "Bands show one standard deviation over the splits."
_LEVEL_DASHES = (":", "-.", "--")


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
    name_all: bool = False,
) -> Figure:
    """Plot means over splits, with a band of one standard deviation unless the method is grey.

    A method without `x` is a level line, and one with a single `x` a point.
    """
    groups = list(rows.groupby(panel, sort=False)) if panel else [("", rows)]
    n_points = rows.groupby(["title", *filter(None, [panel])])[x].nunique().groupby("title").max()
    styles = styles_of(rows)
    for title in n_points.index[n_points == 1].intersection(styles):
        styles[title] |= {"linestyle": ""}
    levels = [title for title in styles if n_points[title] == 0]
    for title, dashes in zip(levels, cycle(_LEVEL_DASHES), strict=False):
        styles[title] |= {"marker": "", "linestyle": dashes, "linewidth": 1.2}
    styles, entries = (styles, list(styles.items())) if name_all else grouped(styles)
    figure, axes = panels(len(groups), columns, height=1.75 if panel else 2.1, sharey=share_y)
    for axis, (title, shown) in zip(axes, groups, strict=True):
        for name, own in shown[shown.title.isin(styles)].groupby("title", sort=False):
            style = styles[name] | ({"linestyle": ""} if own[x].nunique() == 1 else {})
            _line(axis, own[x], own[y] * (100 if percent else 1), style)
        axis.set_title(title)
        numbered_axis(axis, shown[x].dropna().unique(), log=log)
    label_edges(axes, *labels)
    add_legend(figure, entries)
    return figure


def _line(axis: Axes, x: pd.Series, y: pd.Series, style: Style) -> None:
    if x.isna().all():
        axis.axhline(y.mean(), **style)
    elif style["color"] == GREY or x.nunique() == 1:
        axis.plot(y.groupby(x).mean(), **style)
    else:
        band, edge = {"alpha": 0.12, "linewidth": 0}, {"markeredgecolor": style["color"]}
        sns.lineplot(x=x, y=y, errorbar="sd", err_kws=band, ax=axis, **style | edge)


def strips(rows: pd.DataFrame, value: str = "accuracy", label: str = "Accuracy (%)") -> Figure:
    """Give each method a row with a mark for each split, and each classifier a panel."""
    styles, groups = styles_of(rows), rows.groupby("classifier_title", sort=False)
    figure, axes = named_rows(len(groups), list(styles))
    for axis, (classifier, shown) in zip(axes, groups, strict=True):
        for place, (title, style) in enumerate(styles.items()):
            scores = 100 * shown[value][shown.title == title]
            mark: Style = {"linestyle": "", "marker": style["marker"] or "|"}
            axis.plot(scores, [place] * len(scores), **style | mark)
        axis.set_title(classifier)
    label_edges(axes, label)
    return figure
