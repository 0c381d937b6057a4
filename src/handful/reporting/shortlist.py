"""The one-file report of `handful select`."""

import base64
import io
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from PIL import Image

from handful.core.checks import class_members
from handful.core.linear import plane, spaced
from handful.core.neighbours import nearest
from handful.core.types import Floats, Indices
from handful.datasets.dataset import Dataset, Skipped, as_fractions
from handful.reporting.curves import add_legend
from handful.reporting.pages import render_page
from handful.reporting.style import PAGE_WIDTH, Style, numbered_style, save_figure
from handful.studies.holdout import Cost, Estimate, recalls

_PICKS_SHOWN = 300
_REJECTS_SHOWN = 200
_COMPANIONS = 5
_COLUMNS_SHOWN = 8
_MAP_POINTS = 3000
_LEGEND_CLASSES = 20
_TRAINING_SETS = {"selected": "The selection", "random": "As many at random", "all": "All the data"}


@dataclass(frozen=True)
class Shortlist:
    """A selection from `dataset`, whose features are `X`. `cost` is None if it has no measure."""

    source: str
    method: str
    features: str
    dataset: Dataset
    X: Floats
    picks: Indices
    rejected: dict[int, str]
    cost: Cost | None
    has_test_set: bool
    within: float | None
    warnings: list[str]

    def rejects(self) -> pd.DataFrame:
        """The items that could not be read, then the samples that the selector rejected."""
        data = self.dataset
        items = [(*item, -1) for item in data.skipped]
        items += [
            (data.positions[r], data.ids[r], data.labels[r], why, r)
            for r, why in self.rejected.items()
        ]
        return pd.DataFrame(items, columns=["index", *Skipped._fields[1:], "row"])

    @cached_property
    def stands_for(self) -> dict[int, Indices]:
        """For each pick, the samples of its class that it is the nearest pick of, nearest first."""
        members: dict[int, Indices] = {}
        for rows in class_members(self.dataset.codes):
            picks = self.picks[np.isin(self.picks, rows)]
            rows = np.setdiff1d(rows, [*self.rejected, *picks]).astype(np.intp)
            if len(picks):
                owners, gaps = (column[:, 0] for column in nearest(self.X[rows], self.X[picks]))
                counts = np.bincount(owners, minlength=len(picks))
                groups = np.split(rows[np.lexsort((gaps, owners))], np.cumsum(counts)[:-1])
                members |= dict(zip(picks.tolist(), groups, strict=True))
        return members


def summary_lines(shortlist: Shortlist) -> list[str]:
    """The few sentences that the terminal and the top of the report show."""
    data, cost, rejects = shortlist.dataset, shortlist.cost, shortlist.rejects()
    kind = "frames" if data.times is not None else "images" if data.is_images else "rows"
    classes = f" in {len(data.classes):,} classes" if len(data.classes) > 1 else ""
    lines = [f"Kept {len(shortlist.picks):,} of {len(data):,} {kind}{classes}."]
    if data.times is not None:
        lines.append(f"Key frames: {', '.join(data.ids[np.sort(shortlist.picks)][:24])}.")
    if cost is not None:
        ours, random, everything = (100 * cost.correct[name].mean() for name in _TRAINING_SETS)
        lines.append(
            f"1-NN accuracy on {len(cost.truth):,} held-out samples: {ours:.1f}%, against "
            f"{everything:.1f}% with all the data and {random:.1f}% with as many at random."
        )
        if cost.lead("random").low <= 0:
            verdict = (
                "better" if cost.lead("random").high < 0 else "as well, within the uncertainty"
            )
            lines.append(f"Choosing at random does {verdict}.")
        if shortlist.within is not None and everything - ours > shortlist.within:
            lines.append(
                f"That loses more than the {shortlist.within:g} points that the search met on its "
                "own samples. Ask for a smaller loss to be safe."
            )
    elif data.times is None:
        lines.append("Accuracy was not measured: that takes two classes, and samples to hold out.")
    if len(rejects):
        counts = rejects.reason.str.partition(":")[0].value_counts()
        lines.append(
            f"Rejected {len(rejects):,}: {', '.join(f'{r} ({n:,})' for r, n in counts.items())}."
        )
    more = [f"And {len(shortlist.warnings) - 2} more like these."] * (len(shortlist.warnings) > 2)
    return lines + shortlist.warnings[:2] + more


def shortlist_page(shortlist: Shortlist) -> str:
    data, picks, rejects = shortlist.dataset, shortlist.picks, shortlist.rejects()
    # With too many picks to show, every class shows its best.
    ranks = pd.Series(picks).groupby(data.codes[picks]).cumcount().to_numpy()
    shown = picks[np.sort(np.argsort(ranks, kind="stable")[:_PICKS_SHOWN])]
    turns = rejects.groupby("reason").cumcount().to_numpy()
    rejects_shown = rejects.iloc[np.sort(np.argsort(turns, kind="stable")[:_REJECTS_SHOWN])]
    picture = io.BytesIO()
    save_figure(partial(_map, shortlist), [picture])
    return render_page(
        "shortlist.html",
        shortlist=shortlist,
        summary=summary_lines(shortlist),
        cost=shortlist.cost and _cost_rows(shortlist.cost),
        columns=_columns(data),
        picks=[
            _view(data, pick)
            | {
                "count": len(members),
                "members": [_view(data, r) for r in spaced(members, _COMPANIONS)],
            }
            for pick in (np.sort(shown) if data.times is not None else shown)
            for members in [shortlist.stands_for[pick]]
        ],
        rejects=[
            (_view(data, item.row) if item.row >= 0 else {"image": None})
            | {"id": item.id, "label": item.label, "reason": item.reason}
            for item in rejects_shown.sort_values("reason", kind="stable").itertuples()
        ],
        n_rejects=len(rejects),
        map=_data_url(picture, "png"),
    )


def samples_page(dataset: Dataset, rows: Indices) -> str:
    """Show the samples of a sheet, so that they can be labelled without opening each."""
    samples = [_view(dataset, row) | {"label": ""} for row in rows]
    return render_page("samples.html", samples=samples, columns=_columns(dataset))


def _cost_rows(cost: Cost) -> list[dict[str, Any]]:
    def points(estimate: Estimate, sign: str = "") -> str:
        value, low, high = (
            f"{100 * v:{sign}.1f}" for v in (estimate.value, estimate.low, estimate.high)
        )
        return f"{value} ({low} to {high})"

    return [
        {
            "title": title,
            "estimate": cost.accuracy(name),
            "accuracy": points(cost.accuracy(name)),
            "balanced": f"{100 * recalls(cost.truth, cost.correct[name]).mean():.1f}",
            "lead": "" if name == "selected" else points(cost.lead(name), "+"),
        }
        for name, title in _TRAINING_SETS.items()
    ]


def _columns(data: Dataset) -> list[str] | None:
    names = data.columns or [f"feature {place + 1}" for place in range(data.samples.shape[1])]
    return None if data.is_images else list(names[:_COLUMNS_SHOWN])


def _view(data: Dataset, row: int) -> dict[str, Any]:
    view = {"id": data.ids[row], "label": data.labels[row], "image": None, "cells": []}
    if not data.is_images:
        values = data.samples[row, :_COLUMNS_SHOWN]
        return view | {"cells": ["" if np.isnan(value) else f"{value:.5g}" for value in values]}
    image = Image.fromarray(np.round(255 * as_fractions(data.samples[row])).astype(np.uint8))
    image.thumbnail((96, 96))
    image.save(encoded := io.BytesIO(), "jpeg", quality=90)
    return view | {"image": _data_url(encoded, "jpeg")}


def _data_url(image: io.BytesIO, format: str) -> str:
    return f"data:image/{format};base64,{base64.b64encode(image.getvalue()).decode()}"


def _map(shortlist: Shortlist) -> Figure:
    data, rejected = shortlist.dataset, np.array(list(shortlist.rejected), dtype=np.intp)
    crowd, picks, rejected = (
        spaced(r, _MAP_POINTS) for r in (np.arange(len(data)), shortlist.picks, rejected)
    )
    rows = np.unique(np.concatenate([crowd, picks, rejected]))
    points, codes = plane(shortlist.X[rows]), data.codes[rows]
    figure = Figure(figsize=(PAGE_WIDTH, 4.2), layout="constrained")
    axis, legend = figure.subplots(), []
    for code in np.unique(codes)[: 3 * _PICKS_SHOWN]:
        style: Style = {**numbered_style(code), "ls": ""}
        axis.plot(*points[codes == code].T, ms=3, mew=0, alpha=0.4, **style)
        axis.plot(
            *points[(codes == code) & np.isin(rows, picks)].T, ms=6, mec="black", zorder=3, **style
        )
        if 1 < len(data.classes) <= _LEGEND_CLASSES:
            legend.append((str(data.classes[code])[:30], style))
    cross: Style = {"color": "black", "marker": "x", "ls": ""}
    axis.plot(*points[np.isin(rows, rejected)].T, **cross)
    axis.set(xticks=[], yticks=[])
    kept = {"color": "white", "mec": "black", "marker": "o", "ms": 6, "ls": ""}
    add_legend(figure, [*legend, ("kept", kept), *[("rejected", cross)] * bool(len(rejected))])
    return figure
