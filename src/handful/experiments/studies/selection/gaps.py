"""How much of the gap between random picks and all the data a selector closes."""

import pandas as pd

from handful.experiments.reporting.results import at_headline, score_matrix
from handful.experiments.studies.selection.each_dataset import budget_text

HEADLINE = "Headline"


def gaps_closed(rows: pd.DataFrame) -> pd.DataFrame:
    """Return percentages by budget and title, with a column for each classifier.

    Datasets that differ in their budgets are compared at their headlines. It is a ratio of means
    over the datasets, since a single one's gap may be near nothing.
    """
    sized, whole = (
        rows[rows.budget.notna()].sort_values("budget", kind="stable"),
        rows[rows.role == "ceiling"],
    )
    if whole.empty or not (sized.role == "chance").any():
        return pd.DataFrame()
    is_alike = sized.groupby("benchmark").budget.agg(frozenset).nunique() == 1
    sized = sized if is_alike else at_headline(sized)
    sized = sized.assign(Budget=sized.budget.map(budget_text) if is_alike else HEADLINE)
    chance, shares = sized.title[sized.role == "chance"].iloc[0], dict[object, float]()
    for (classifier, budget), own in sized.groupby(["classifier_title", "Budget"], sort=False):
        top = whole[whole.classifier_title == classifier]
        means = score_matrix(pd.concat([own, top])).mean(skipna=False)
        gains = means - means.get(chance, float("nan"))
        if len(top) and (gap := gains[top.title.iloc[0]]) > 0:
            rivals = gains.drop([chance, top.title.iloc[0]]).dropna()
            shares |= {
                (budget, title, classifier): 100 * gain / gap for title, gain in rivals.items()
            }
    if not shares:
        return pd.DataFrame()
    found = pd.Series(shares).rename_axis(["Budget", "title", None])
    places = pd.MultiIndex.from_frame(sized[["Budget", "title"]].drop_duplicates())
    return (
        found.unstack()
        .reindex(index=places, columns=rows.classifier_title.unique())
        .dropna(how="all")
    )
