"""The part of a report in which the user accepts or dismisses each issue."""

import json
from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd

from handful.core.blocks import take_rows
from handful.core.neighbours import nearest_outside
from handful.curation.inspection import Inspection
from handful.curation.summary import ISSUE_TITLES
from handful.curation.views import COLUMNS_SHOWN, Shown, headings, showable, view
from handful.datasets.fingerprints import fingerprints
from handful.rendering.pages import render_page
from handful.rendering.spreadsheets import escaped

# A page of some megabytes opens at once.
_IMAGE_ISSUES = 1000
_ROW_ISSUES = 3000
_COMPANIONS = 3
_COMPANY = {
    "wrong_label": "its nearest with the suggested label",
    "outlier": "its nearest with the same label",
    "duplicate": "its copies",
    "leak": "its copies in the training set",
}


def audit_page(inspection: Inspection, name: str, summary: list[str]) -> str:
    limit = _IMAGE_ISSUES if inspection.dataset.is_images else _ROW_ISSUES
    content = {"name": name, "features": inspection.features, "notes": inspection.dataset.notes}
    return render_page(
        "handful.curation",
        "audit.html",
        summary=summary,
        review=review(inspection, limit),
        **content,
    )


def review(inspection: Inspection, limit: int) -> dict[str, Any]:
    """Return what review.js shows: up to `limit` issues, the worst of each kind."""
    data, issues = inspection.dataset, inspection.issues
    turns = issues.groupby("issue").cumcount().to_numpy()
    shown = issues.iloc[np.sort(np.argsort(turns, kind="stable")[:limit])]
    rows, companions = shown.row.to_numpy(np.intp), _companions(inspection, shown)
    marks = np.where(rows >= 0, fingerprints(data.subset(rows)), "")
    suggestions = pd.Series(np.where(shown.issue == "wrong_label", inspection.suggested[rows], ""))
    # What a decision's line holds, safe for a spreadsheet.
    lines = (
        shown[["index", "id", "label", "issue", "detail"]].apply(escaped).assign(fingerprint=marks)
    )
    titles = {issue: title.capitalize() + "s" for issue, title in ISSUE_TITLES.items()}
    company = (
        _COMPANY
        if data.target == "classes"
        else _COMPANY | dict.fromkeys(list(_COMPANY)[:2], "its nearest")
    )
    columns = None if data.is_images else showable(data)
    cards = [
        {"issue": item.issue, "score": item.score, "detail": item.detail, "line": line}
        | {"id": item.id, "label": item.label, "suggested": suggested}
        | (
            _pictures(inspection, [item.row, *others], columns)
            if item.row >= 0
            else {"samples": []}
        )
        for item, line, suggested, others in zip(
            shown.itertuples(), lines.to_dict("records"), suggestions, companions, strict=True
        )
    ]
    classes = pd.Series(np.sort(data.classes[data.classes != ""]), dtype="string")
    return {
        "cards": cards,
        "total": len(issues),
        "titles": titles,
        "company": company,
        "classes": list(zip(classes, escaped(classes), strict=True)),
        "key": sha256(json.dumps([card["line"] for card in cards]).encode()).hexdigest()[:16],
    }


def _companions(inspection: Inspection, issues: pd.DataFrame) -> list[list[int]]:
    """Return the rows that speak against each suspect."""
    data, judged = inspection.dataset, inspection.rows
    found: dict[Any, list[int]] = {}
    groups = pd.Series(judged).groupby(inspection.copies.groups[judged]).indices
    for item in issues[issues.partner >= 0].itertuples():
        members = judged[groups[inspection.copies.groups[item.partner]][: _COMPANIONS + 2]]
        same_side = members[data.test_mask[members] == data.test_mask[item.partner]]
        others = [row for row in same_side.tolist() if row not in (item.row, item.partner)]
        found[item.Index] = [item.partner, *others][:_COMPANIONS]

    suspects = issues[issues.issue.isin(["wrong_label", "outlier"])]
    labels = data.labels[judged] if data.target == "classes" else np.full(len(judged), "")
    places = np.searchsorted(judged, suspects.row.to_numpy(np.intp))
    is_wrong = (suspects.issue == "wrong_label") & (data.target == "classes")
    wanted = np.where(is_wrong, inspection.suggested[judged[places]], labels[places])
    for label in set(wanted):
        own, offered = places[wanted == label], np.flatnonzero(labels == label)
        X = inspection.X
        nearest = nearest_outside(X[own], take_rows(X, offered), _COMPANIONS, own, offered)[0]
        for line, slots in zip(suspects.index[wanted == label], nearest, strict=True):
            found[line] = judged[offered[slots[slots >= 0]]].tolist()
    return [found.get(line, []) for line in issues.index]


def _pictures(
    inspection: Inspection, rows: list[int], columns: list[Shown] | None
) -> dict[str, Any]:
    """Show a suspect and its companions; of a wide table, the columns in which they differ most."""
    data = inspection.dataset
    if columns and len(columns) > COLUMNS_SHOWN and len(rows) > 1:
        _, spreads, is_number = inspection.column_summary
        gaps = np.abs(np.nan_to_num(data.samples[rows[1:]] - data.samples[rows[0]]))
        gaps = np.where(is_number, gaps / spreads, gaps > 0).mean(axis=0)
        columns = sorted(columns, key=lambda c: -gaps[c.span].max() if c.column.width else -np.inf)
    columns = columns and columns[:COLUMNS_SHOWN]
    return {"columns": headings(columns), "samples": [view(data, row, columns) for row in rows]}
