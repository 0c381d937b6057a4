"""The figures and tables that compare the selectors on one suite of datasets."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pandas as pd

from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.curves import curves
from handful.experiments.reporting.means import score_table, time_unit
from handful.experiments.reporting.pairs import PAIRED_TEST, interval_plot, leads
from handful.experiments.reporting.ranking import RANK_TEST, listing
from handful.experiments.reporting.results import at_headline, benchmarks, score_matrix, splits_of
from handful.experiments.studies.selection.each_dataset import budget_plot
from handful.experiments.studies.selection.gaps import gaps_closed
from handful.experiments.studies.selection.standings import Standings
from handful.experiments.studies.selection.transfer import transfer_blocks
from handful.rendering.tables import ABOVE, BELOW, MISSING, formatted

_TIME = "The time is of one choice with all the settings tried, but not the scoring of those."


def suite_blocks(
    ending: str, title: str, rows: pd.DataFrame, transfers: pd.DataFrame
) -> Iterator[Block]:
    """The main figure and the findings come first, since the report opens with them.

    `rows` has the methods with a budget, and all the data. `ending` ends the names of the files.
    """
    headline = at_headline(rows)
    if headline.budget.isna().all():
        return
    headline = headline.assign(seconds=headline.seconds + headline.tuning_seconds.fillna(0))
    standings, gaps = Standings(title, headline), gaps_closed(rows)
    beside = headline[(headline.title == standings.strongest) | (headline.role == "chance")]
    crossed = list(transfer_blocks(f"transfer{ending}", title, transfers, beside))

    yield from _main_plot(ending, title, rows)
    yield from map(Finding, standings.sentences(gaps))
    yield from (block for block in crossed if isinstance(block, Finding))
    yield from _overview(ending, standings)
    if len(gaps):
        subject = (
            "How much (%) of the gap between random picks and all the data each method closes, in "
            f"mean accuracy on {title}. Over 100 is better than all the data."
        )
        yield Table(f"gap{ending}", subject, gaps.map(formatted, digits=0), rows, "highest")
    yield from _paired_plot(ending, standings)
    yield _time_plot(ending, title, headline)
    yield from (block for block in crossed if not isinstance(block, Finding))
    for (name, model), own in headline.groupby(["classifier", "classifier_title"], sort=False):
        yield Heading(f"Under {model}", folded=True)
        if ranking := standings.rankings.get(model):
            setting = f"under {model}" + f", on {title}" * bool(rows.suite.iloc[0])
            yield Paragraph(ranking.standing(setting))
            yield from ranking.blocks(name + ending, setting)
        subject = f"Accuracy (%) under {model} at the headline budget"
        yield score_table(f"accuracy_{name}{ending}", subject, own, "title", "benchmark_title")


def _main_plot(ending: str, title: str, rows: pd.DataFrame) -> Iterator[Plot]:
    """Draw the mean over the datasets, if they share their budgets; or else the first."""
    keys, count = ["classifier_title", "title", "budget", "split"], rows.benchmark.nunique()
    shared = rows[rows.groupby(keys, dropna=False).benchmark.transform("nunique") == count]
    if count > 1 and shared.budget.nunique() > 1:
        means = shared.groupby(keys, dropna=False).accuracy.transform("mean")
        shown = shared.assign(accuracy=means).drop_duplicates(keys)
        plot = budget_plot(f"main{ending}", f"average over {title}", shown)
        absent = rows.title[~rows.title.isin(shown.title)].unique().tolist()
        note = f" Not on every dataset, and not shown: {listing(absent)}." * bool(absent)
        yield replace(plot, caption=plot.caption + note)
    elif not ending:
        first = next(benchmarks(rows[rows.budget.notna()]))[0]
        own = rows[rows.benchmark == first]
        yield budget_plot("main", own.benchmark_title.iloc[0], own)


def _overview(ending: str, standings: Standings) -> Iterator[Table]:
    rows, columns = standings.rows, {}
    for classifier, own in rows.groupby("classifier_title", sort=False):
        means = (100 * score_matrix(own).mean(skipna=False)).map(formatted)
        marks = standings.ranked[classifier].marks if classifier in standings.ranked else {}
        columns[classifier] = {title: marks.get(title, "") + mean for title, mean in means.items()}
    columns[seconds := time_unit(rows)] = standings.seconds.to_dict()
    cells = pd.DataFrame(columns).reindex(rows.title.unique()).fillna(MISSING).rename_axis("title")
    datasets = ", ".join(rows.benchmark_title.unique())
    subject = (
        f"Mean accuracy (%) at the headline budget on {standings.title}"
        f"{f' ({datasets})' * (datasets != standings.title)}. {_TIME} {BELOW} {ABOVE}: below or "
        f"above {standings.control} by {RANK_TEST}, at 5%."
    )
    yield Table(f"overview{ending}", subject, cells, rows, "highest", (seconds,))
    if standings.rankings and rows.source.nunique() > 1:
        ranks = pd.DataFrame({c: one.ranks for c, one in standings.rankings.items()})
        cells = ranks.loc[ranks.mean(axis=1).sort_values(kind="stable").index].map(formatted)
        subject = f"Mean rank on {standings.title}, at the headline budget."
        yield Table(f"mean_ranks{ending}", subject, cells.rename_axis("title"), rows, "lowest")


def _paired_plot(ending: str, standings: Standings) -> Iterator[Plot]:
    found, control = {}, standings.control
    for classifier, ranking in standings.ranked.items():
        rival = ranking.ranks.drop(control).index[0]
        pair = ranking.rows[ranking.rows.title.isin([control, rival])]
        own = leads(pair, control, ["benchmark_title"], "accuracy")
        found[f"{classifier}\nover {rival}"] = own.droplevel("title")
    if found and standings.rows.benchmark.nunique() > 1:
        caption = (
            f"The lead of {control} over each classifier's best-ranked rival, with 95% intervals "
            f"by {PAIRED_TEST} ({splits_of(standings.rows)}). Grey ones include 0."
        )
        yield Plot(f"paired{ending}", caption, partial(interval_plot, found, "Lead (points)"))


def _time_plot(ending: str, title: str, rows: pd.DataFrame) -> Plot:
    keys, measures = ["classifier_title", "title"], ["accuracy", "seconds"]
    by_dataset = rows.groupby([*keys, "source"])[measures].mean().groupby(keys)
    means = by_dataset.mean()[by_dataset.size() == rows.source.nunique()]
    shown = rows.drop(columns=measures).drop_duplicates(keys).join(means, on=keys, how="inner")
    shown = shown.assign(seconds=shown.seconds.clip(lower=1e-3).mask(shown.role == "ceiling"))
    labels = (time_unit(rows), "Accuracy (%)")
    options = {"log": True, "share_y": False, "name_all": True}
    draw = partial(curves, shown, "seconds", "accuracy", labels, "classifier_title", **options)
    caption = f"Accuracy against time: means on {title} at the headline budget. {_TIME}"
    return Plot(f"time{ending}", caption, draw)
