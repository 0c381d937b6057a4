"""The checks of what `select` reports, against test sets that it never saw."""

import pandas as pd


def promise_table(checks: pd.DataFrame, within: float) -> pd.DataFrame:
    """Summarise each dataset's seeds. Scores are in points, and `within` is the loss asked for."""
    by_dataset = checks.assign(
        is_covered=checks.tested.between(checks.low, checks.high),
        holds=100 * checks.within_loss <= within,
    ).groupby(["dataset", "model"], sort=False)

    def points(column: str) -> pd.Series:
        return (100 * by_dataset[column].mean()).map("{:.1f}".format)

    def tally(column: str) -> pd.Series:
        return by_dataset[column].agg(lambda found: f"{found.sum()} of {len(found)}")

    cells = {
        "Reported": points("value") + " (" + points("low") + " to " + points("high") + ")",
        "Tested": points("tested"),
        "Covered": tally("is_covered"),
        f"Kept for {within:g} points (%)": points("within_kept"),
        "Tested loss": points("within_loss"),
        "Held": tally("holds"),
    }
    return pd.DataFrame(cells).rename_axis(["Dataset", "Model"])
