"""The one-file pages of `select` and `annotate`."""

import base64
import io
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from PIL import Image

from handful.core.linear import subsample
from handful.core.types import Indices
from handful.curation.shortlist import Shortlist, summary_lines
from handful.datasets.dataset import Dataset, as_fractions
from handful.evaluation.cost import Cost
from handful.evaluation.intervals import Estimate
from handful.rendering.axes import add_legend
from handful.rendering.pages import render_page
from handful.rendering.style import PAGE_WIDTH, Style, numbered_style, save_figure

_PICKS_SHOWN = 300
_REJECTS_SHOWN = 200
_COMPANIONS = 5
_COLUMNS_SHOWN = 8
_LEGEND_CLASSES = 20
_TRAINING_SETS = {"selected": "The selection", "random": "As many at random", "all": "All the data"}


def selection_page(shortlist: Shortlist) -> str:
    """Show the cost, the picks beside what they stand for, the rejects and a map."""
    data, picks, rejects = shortlist.dataset, shortlist.picks, shortlist.rejects()
    # With too many picks to show, every class shows its best.
    ranks = pd.Series(picks).groupby(data.y[picks]).cumcount().to_numpy()
    shown = picks[np.sort(np.argsort(ranks, kind="stable")[:_PICKS_SHOWN])]
    turns = rejects.groupby("reason").cumcount().to_numpy()
    rejects_shown = rejects.iloc[np.sort(np.argsort(turns, kind="stable")[:_REJECTS_SHOWN])]
    picture = io.BytesIO()
    save_figure(partial(_map, shortlist), [picture])
    return render_page(
        "handful.curation",
        "selection.html",
        shortlist=shortlist,
        summary=summary_lines(shortlist),
        cost=shortlist.cost and _cost_rows(shortlist.cost),
        columns=_columns(data),
        picks=[
            _view(data, pick)
            | {
                "count": len(members),
                "members": [_view(data, r) for r in subsample(members, _COMPANIONS)],
            }
            for pick in (np.sort(shown) if data.kind == "video" else shown)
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
    return render_page(
        "handful.curation", "samples.html", samples=samples, columns=_columns(dataset)
    )


def _cost_rows(cost: Cost) -> list[dict[str, Any]]:
    def points(estimate: Estimate, sign: str = "") -> str:
        value, low, high = (
            f"{100 * v:{sign}.1f}" for v in (estimate.value, estimate.low, estimate.high)
        )
        return f"{value} ({low} to {high})"

    return [
        {
            "title": title,
            "estimate": cost.score(name),
            "accuracy": points(cost.score(name)),
            "balanced": points(cost.score(name, "balanced_accuracy")),
            "lead": "" if name == "selected" else points(cost.lead(name), "+"),
        }
        for name, title in _TRAINING_SETS.items()
    ]


def _columns(data: Dataset) -> list[str] | None:
    names = data.columns or [f"feature {index + 1}" for index in range(data.samples.shape[1])]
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
    data, picks, rejected = shortlist.dataset, shortlist.picks, list(shortlist.rejected)
    rows, points = shortlist.map()
    y = data.y[rows]
    figure = Figure(figsize=(PAGE_WIDTH, 4.2), layout="constrained")
    axis, legend = figure.subplots(), []
    for class_id in np.unique(y)[: 3 * _PICKS_SHOWN]:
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
