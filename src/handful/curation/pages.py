"""The one-file pages of `select` and `annotate`."""

from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from handful.core.linear import subsample
from handful.core.types import Indices
from handful.curation.figures import curve_figure, map_figure
from handful.curation.models import model_title
from handful.curation.review import review
from handful.curation.shortlist import Shortlist
from handful.curation.summary import METRIC_TITLES, summary_lines
from handful.curation.views import first_columns, headings, view
from handful.datasets.dataset import Dataset
from handful.evaluation.intervals import Estimate
from handful.rendering.pages import render_page

_PICKS_SHOWN = 300
_REJECTS_SHOWN = 200
_ISSUES_SHOWN = 300
_COMPANIONS = 5
_TRAINING_SETS = {"selected": "The selection", "random": "As many at random", "all": "All the data"}


def selection_page(shortlist: Shortlist) -> str:
    """Show the cost, the picks beside what they stand for, the rejects and a map."""
    data, picks, rejects = shortlist.dataset, shortlist.picks, shortlist.rejects()
    columns = first_columns(data)
    # With too many picks to show, every class shows its best.
    ranks = pd.Series(picks).groupby(data.y[picks]).cumcount().to_numpy()
    shown = picks[np.sort(np.argsort(ranks, kind="stable")[:_PICKS_SHOWN])]
    turns = rejects.groupby("reason").cumcount().to_numpy()
    rejects_shown = rejects.iloc[np.sort(np.argsort(turns, kind="stable")[:_REJECTS_SHOWN])]
    return render_page(
        "handful.curation",
        "selection.html",
        shortlist=shortlist,
        summary=summary_lines(shortlist),
        cost=shortlist.costs and _cost_tables(shortlist),
        curve=shortlist.curve and shortlist.curve.points and curve_figure(shortlist),
        columns=headings(columns),
        picks=[
            view(data, pick, columns)
            | {
                "count": len(members),
                "members": [view(data, r, columns) for r in subsample(members, _COMPANIONS)],
            }
            for pick in (np.sort(shown) if data.kind == "video" else shown)
            for members in [shortlist.stands_for[pick]]
        ],
        rejects=[
            (view(data, item.row, columns) if item.row >= 0 else {"image": None})
            | {"id": item.id, "label": item.label, "reason": item.reason}
            for item in rejects_shown.sort_values("reason", kind="stable").itertuples()
        ],
        review=data.kind != "video" and review(shortlist.inspection, _ISSUES_SHOWN),
        n_rejects=len(rejects),
        map=map_figure(shortlist),
    )


def samples_page(dataset: Dataset, rows: Indices) -> str:
    """Show the samples of a sheet, so that they can be labelled without opening each."""
    columns = first_columns(dataset)
    samples = [view(dataset, row, columns) | {"label": ""} for row in rows]
    return render_page(
        "handful.curation", "samples.html", samples=samples, columns=headings(columns)
    )


def _cost_tables(shortlist: Shortlist) -> dict[str, Any]:
    (name, cost), *others = shortlist.costs.items()
    title = partial(model_title, is_number=cost.held_out.is_number)

    def shown(estimate: Estimate, metric: str = "", sign: str = "") -> str:
        scale, digits = (1, 2) if metric == "log_loss" else (100, 1)
        value, low, high = (f"{scale * v:{sign}.{digits}f}" for v in astuple(estimate))
        return f"{value} ({low} to {high})"

    def row(trained_on: str) -> list[str]:
        first, *rest = (shown(cost.score(trained_on, metric), metric) for metric in cost.metrics)
        lead = "" if trained_on == "selected" else shown(cost.lead(trained_on), sign="+")
        return [_TRAINING_SETS[trained_on], first, lead, *rest]

    return {
        "model": title(name),
        "metrics": [METRIC_TITLES[m] + " (%)" * (m != "log_loss") for m in cost.metrics],
        "rows": [row(trained_on) for trained_on in _TRAINING_SETS],
        "sets": _TRAINING_SETS.values(),
        "others": [
            [title(other), *(shown(theirs.score(trained_on)) for trained_on in _TRAINING_SETS)]
            for other, theirs in others
        ],
    }
