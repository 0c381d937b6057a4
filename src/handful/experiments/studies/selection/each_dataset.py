"""The figures and tables of one dataset."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from handful.experiments.reporting.blocks import Block, Plot, Table
from handful.experiments.reporting.class_sheets import class_sheet, has_pictures
from handful.experiments.reporting.curves import BANDS, curves, strips
from handful.experiments.reporting.means import score_table
from handful.experiments.reporting.pairs import PAIRED_TEST, interval_cells, leads
from handful.experiments.reporting.results import Results, at_headline, control_of, per_fit

_SCORES = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "macro_f1": "Macro-F1",
    "r2": "R²",
}


def budget_text(budget: float, *, unit: str = "") -> str:
    """Spell a share as a percentage, and a count with its unit."""
    return "own" if pd.isna(budget) else f"{100 * budget:g}%" if budget < 1 else f"{budget:g}{unit}"


def budget_plot(name: str, title: str, rows: pd.DataFrame, score: str = "accuracy") -> Plot:
    """Draw a score against the budget; or, if there is only one, split by split."""
    label = f"{_SCORES[score]} (%)"
    if rows.budget.nunique() == 1:
        budget = budget_text(rows.budget.max(), unit=" per class" * (score != "r2"))
        caption = f"{label} on {title} with {budget} kept, a mark for each split."
        return Plot(name, caption, partial(strips, rows, score, label))
    is_share, x = rows.budget.max() < 1, "Samples kept" + " per class" * (score != "r2")
    shown = rows.assign(budget=100 * rows.budget) if is_share else rows
    labels = ("Share kept (%)" if is_share else x, label)
    draw = partial(
        curves, shown, "budget", score, labels, "classifier_title", log=True, share_y=False
    )
    return Plot(name, f"{label} against the budget, on {title}. {BANDS}", draw)


def dataset_blocks(
    results: Results, name: str, title: str, rows: pd.DataFrame, score: str
) -> Iterator[Block]:
    budgeted = rows[rows.budget.notna() | (rows.role == "ceiling")]
    if budgeted.budget.notna().any():
        yield budget_plot(f"budget_{name}", title, budgeted, score)
    if len(budgeted) < len(rows):
        yield _shares_plot(name, title, rows, score)

    fits = per_fit(at_headline(rows[rows.budget.notna() & (rows.split == 0)]))
    fits = fits.drop_duplicates("title")
    if results.artifacts and len(fits) and has_pictures(results.artifacts(fits.iloc[-1])):
        caption = f"{title}: each selector's first picks in the first classes, best first."
        if fits.wrapper.notna().any() or (fits.tuned != "").any():
            caption += " Where they depend on the classifier, they are for the first."
        yield Plot(f"picks_{name}", caption, partial(class_sheet, fits, results.artifacts))

    headline = at_headline(rows[rows.budget.notna()])
    if headline.title.nunique() > 1:
        control = control_of(headline)
        cells = interval_cells(leads(headline, control, ["classifier_title"], score))
        subject = (
            f"{title}: the lead of {control} at the headline budget, in points, with its 95% "
            f"interval by {PAIRED_TEST}."
        )
        yield Table(f"{name}_paired", subject, cells, headline)
    ordered = rows.sort_values("budget", kind="stable")
    ordered = ordered.assign(
        Budget=ordered.budget.map(budget_text).mask(ordered.role == "ceiling", "all")
    )
    for column in ["r2"] if score == "r2" else ["accuracy", "balanced_accuracy", "macro_f1"]:
        subject, index = f"{title}, {_SCORES[column]} (%)", ["Budget", "title"]
        yield score_table(f"{name}_{column}", subject, ordered, index, "classifier_title", column)


def _shares_plot(name: str, title: str, rows: pd.DataFrame, score: str) -> Plot:
    shown = rows[rows.budget.isna() | rows.role.isin(["control", "chance"])]
    shares = (100 * shown.kept / shown.n_train).groupby([shown.title, shown.budget], dropna=False)
    shown = shown.assign(share=shares.transform("mean").mask(shown.role == "ceiling", np.nan))
    labels = ("Share kept (%)", f"{_SCORES[score]} (%)")
    draw = partial(
        curves, shown, "share", score, labels, "classifier_title", log=True, name_all=True
    )
    caption = f"{title}: rules that choose their own size, beside selectors with a budget."
    return Plot(f"share_{name}", caption, draw)
