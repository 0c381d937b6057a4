"""Where the marks of `select`'s two figures go. templates/figures.html draws them as SVG.

Importing and running a plotting library would be a fifth of a small run.
"""

from itertools import pairwise
from typing import Any

import numpy as np

from handful.core.types import Floats, Indices
from handful.curation.shortlist import Shortlist
from handful.rendering.palette import COLOURS, RAMP

# The left and right, then the bottom and top, of what is drawn.
_CURVE_BOX, _MAP_BOX = ((90, 690), (260, 14)), ((12, 948), (508, 12))
_LEGEND_CLASSES = 20
# Outlines around a point, of radius {r}: a circle, a square, a triangle and a diamond.
_SHAPES = (
    "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0-{d} 0",
    "m-{r}-{r}h{d}v{d}h-{d}z",
    "m0-{r}l{r} {d}h-{d}z",
    "m0-{r}l{r} {r}l-{r} {r}l-{r}-{r}z",
)


def curve_figure(shortlist: Shortlist) -> dict[str, Any]:
    """The target model's score against the number kept."""
    curve, estimate = shortlist.curve, next(iter(shortlist.costs.values())).score("selected")
    assert curve is not None
    kept, selected, random = np.array(curve.points).T
    n_picks, own = len(shortlist.picks), [estimate.value, estimate.low, estimate.high]
    ticks = _round_ticks(100 * np.array([*selected, *random, *own, curve.ceiling]))
    # Ticks that lie close would overprint the selection's own.
    sizes = np.array([*kept[np.abs(np.log(kept / n_picks)) > 0.3], n_picks])

    def across(values: Any) -> Any:
        return _placed(np.log(values), np.log([*kept, n_picks]), _CURVE_BOX[0])

    def up(scores: Any) -> Any:
        return _placed(100 * np.asarray(scores), ticks, _CURVE_BOX[1])

    return {
        "x_ticks": list(zip(across(sizes), map("{:,.0f}".format, sizes), strict=True)),
        "y_ticks": list(zip(up(ticks / 100), map("{:g}".format, ticks), strict=True)),
        "selected": list(zip(across(kept), up(selected), strict=True)),
        "random": list(zip(across(kept), up(random), strict=True)),
        "ceiling": up(curve.ceiling),
        "own": [across(n_picks), *up(own)],
        "colour": COLOURS[0],
    }


def map_figure(shortlist: Shortlist) -> dict[str, Any]:
    """The samples on two principal components. The picks and the rejects carry their names."""
    data, (rows, points) = shortlist.dataset, shortlist.map()
    axes = (_placed(axis, axis, box) for axis, box in zip(points.T, _MAP_BOX, strict=True))
    places = np.array([f"M{x:g} {y:g}" for x, y in zip(*axes, strict=True)])
    names = np.array([f"{data.ids[row]}: {data.labels[row]}".removesuffix(": ") for row in rows])
    if data.target == "number":
        groups, titles = _bands(data.targets[rows])
    else:
        groups, titles = data.y[rows], data.classes.tolist()
    is_pick, is_reject = np.isin(rows, shortlist.picks), np.isin(rows, list(shortlist.rejected))

    def marks(number: int) -> dict[str, Any]:
        shape, is_own = _SHAPES[number % len(_SHAPES)], groups == number
        small, large = (shape.format(r=radius, d=2 * radius) for radius in (3, 6))
        return {
            "title": titles[number][:30],
            "colour": RAMP[number] if data.target == "number" else COLOURS[number % len(COLOURS)],
            "shape": large,
            "samples": "".join(place + small for place in places[is_own]),
            "picks": list(zip(places[is_own & is_pick], names[is_own & is_pick], strict=True)),
        }

    return {
        "groups": list(map(marks, np.unique(groups).tolist())),
        "has_legend": 1 < len(titles) <= _LEGEND_CLASSES,
        "rejects": list(zip(places[is_reject], names[is_reject], strict=True)),
    }


def _bands(values: Floats) -> tuple[Indices, list[str]]:
    """Cut a numeric target into bands of about equal counts, one for each colour."""
    edges = np.unique(np.quantile(values, np.linspace(0, 1, len(RAMP) + 1)))
    titles = [f"{low:,.6g} to {high:,.6g}" for low, high in pairwise(edges)]
    return np.digitize(values, edges[1:-1]), titles or [""]


def _placed(values: Any, span: Floats, ends: tuple[int, int]) -> Any:
    """Map the range of `span` onto `ends`, or onto their middle if it has none."""
    low, high = span.min(), span.max()
    known = (low, high) if high > low else (low - 1, low + 1)
    return np.interp(values, known, ends).round(1).tolist()


def _round_ticks(values: Floats) -> Floats:
    """Return at most eight round numbers that span the values."""
    least = max(np.ptp(values), 1) / 6
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(least))
    step = steps[steps >= least][0]
    return step * np.arange(np.floor(values.min() / step), np.ceil(values.max() / step) + 1) + 0.0
