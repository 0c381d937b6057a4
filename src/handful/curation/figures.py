"""The figures of `select`'s report."""

import numpy as np
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from handful.curation.shortlist import Shortlist
from handful.curation.summary import METRIC_TITLES
from handful.rendering.axes import add_legend, numbered_axis
from handful.rendering.style import COLOURS, PAGE_WIDTH, Style, numbered_style

_MAP_CLASSES = 900
_LEGEND_CLASSES = 20


def curve_figure(shortlist: Shortlist) -> Figure:
    """The target model's score against the number kept."""
    curve, cost = shortlist.curve, next(iter(shortlist.costs.values()))
    assert curve is not None
    kept, selected, random = np.array(curve.points).T
    styles: dict[str, Style] = {
        "This selection, with its 95% interval": {
            "color": "black",
            "marker": "D",
            "ms": 5,
            "ls": "",
        },
        "Selected": {"color": COLOURS[0], "marker": "o", "lw": 1.6},
        "At random": {"color": "0.45", "marker": "x", "ls": "--"},
        "All the data": {"color": "black", "ls": ":"},
    }
    ours, for_selected, for_random, for_all = styles.values()
    figure = Figure(figsize=(PAGE_WIDTH * 0.8, 2.5), layout="constrained")
    axis, estimate, n_picks = figure.subplots(), cost.score("selected"), len(shortlist.picks)
    axis.plot(kept, 100 * selected, **for_selected)
    axis.plot(kept, 100 * random, **for_random)
    axis.axhline(100 * curve.ceiling, **for_all)
    reach = 100 * np.array([[estimate.value - estimate.low], [estimate.high - estimate.value]])
    axis.errorbar(n_picks, 100 * estimate.value, reach, capsize=3, zorder=3, **ours)
    # Ticks that lie close would overprint the selection's own.
    numbered_axis(axis, [*kept[np.abs(np.log(kept / n_picks)) > 0.3], n_picks], log=True)
    axis.set(xlabel="Samples kept", ylabel=f"{METRIC_TITLES[cost.metrics[0]]} (%)")
    add_legend(figure, styles.items())
    return figure


def map_figure(shortlist: Shortlist) -> Figure:
    """The samples on two principal components, with the picks and the rejects marked."""
    data, picks, rejected = shortlist.dataset, shortlist.picks, list(shortlist.rejected)
    rows, points = shortlist.map()
    y = data.y[rows]
    figure = Figure(figsize=(PAGE_WIDTH, 4.2), layout="constrained")
    axis, legend = figure.subplots(), []
    if data.target == "number":
        values, is_pick = data.targets[rows], np.isin(rows, picks)
        colours: Style = {"norm": Normalize(values.min(), values.max()), "cmap": "viridis"}
        across, up = points.T
        axis.scatter(across, up, s=8, c=values, **colours, linewidths=0, alpha=0.6)
        dots = axis.scatter(
            across[is_pick], up[is_pick], c=values[is_pick], **colours, edgecolors="black"
        )
        figure.colorbar(dots, label="Target")
    for class_id in [] if data.target == "number" else np.unique(y)[:_MAP_CLASSES]:
        style: Style = {**numbered_style(class_id), "ls": ""}
        axis.plot(*points[y == class_id].T, ms=3, mew=0, alpha=0.4, **style)
        axis.plot(
            *points[(y == class_id) & np.isin(rows, picks)].T, ms=6, mec="black", zorder=3, **style
        )
        if 1 < len(data.classes) <= _LEGEND_CLASSES:
            legend.append((str(data.classes[class_id])[:30], style))
    cross: Style = {"color": "black", "marker": "x", "ls": ""}
    axis.plot(*points[np.isin(rows, rejected)].T, **cross)
    axis.set(xticks=[], yticks=[])
    kept = {"color": "white", "mec": "black", "marker": "o", "ms": 6, "ls": ""}
    add_legend(figure, [*legend, ("kept", kept), *[("rejected", cross)] * bool(len(rejected))])
    return figure
