"""The comparison of the selectors on one suite of datasets."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd

from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.curves import curves
from handful.experiments.reporting.means import score_table, time_unit
from handful.experiments.reporting.pairs import PAIRED_TEST, interval_plot, leads
from handful.experiments.reporting.ranking import RANK_TEST, Ranking, listing, n_datasets
from handful.experiments.reporting.results import (
    at_headline,
    benchmarks,
    control_of,
    score_matrix,
    splits_of,
)
from handful.experiments.studies.selection.each_dataset import budget_plot, budget_text
from handful.experiments.studies.selection.gaps import HEADLINE, gaps_closed
from handful.experiments.studies.selection.transfer import transfer_blocks
from handful.rendering.tables import ABOVE, BELOW, MISSING, formatted, significant


@dataclass(frozen=True)
class Suite:
    """`rows` has the methods with a budget, and all the data. `ending` ends its files' names."""

    ending: str
    title: str
    rows: pd.DataFrame
    transfers: pd.DataFrame

    @cached_property
    def headline(self) -> pd.DataFrame:
        rows = at_headline(self.rows)
        return rows.assign(seconds=rows.seconds + rows.tuning_seconds.fillna(0))

    @cached_property
    def rankings(self) -> dict[str, Ranking]:
        """By the classifier's title."""
        contenders = self.headline[~self.headline.role.isin(["ceiling", "synthetic"])]
        groups = contenders.groupby("classifier_title", sort=False)
        return {str(c): one for c, own in groups if len((one := Ranking(own)).ranks) > 1}

    @cached_property
    def control(self) -> str:
        return control_of(self.headline)

    def blocks(self) -> Iterator[Block]:
        """The main figure and the findings come first, since the report opens with them."""
        yield from self._main_plot()
        gaps = gaps_closed(self.rows)
        sentences = [self._first(), self._tested(), self._closed(gaps), self._rival()]
        yield from map(Finding, filter(None, sentences))
        beside = self.headline[
            (self.headline.title == self._strongest) | (self.headline.role == "chance")
        ]
        transfer = list(
            transfer_blocks(f"transfer{self.ending}", self.title, self.transfers, beside)
        )
        yield from (block for block in transfer if isinstance(block, Finding))
        yield from self._overview()
        if len(gaps):
            subject = (
                "How much (%) of the gap between random picks and all the data each method closes, "
                f"in mean accuracy over {self.title}. Over 100 is better than all the data. Where "
                "that is no better than random picks, there is no gap."
            )
            yield Table(
                f"gap{self.ending}", subject, gaps.map(formatted, digits=0), self.rows, "highest"
            )
        yield from self._paired_plot()
        yield self._time_plot()
        yield from (block for block in transfer if not isinstance(block, Finding))
        for (name, title), own in self.headline.groupby(
            ["classifier", "classifier_title"], sort=False
        ):
            yield Heading(f"Under {title}", folded=True)
            if ranking := self.rankings.get(title):
                setting = f"under {title}" + f", on {self.title}" * bool(self.rows.suite.iloc[0])
                yield Paragraph(ranking.standing(setting))
                yield from ranking.blocks(name + self.ending, setting)
            subject = f"Accuracy (%) under {title} at the headline budget"
            yield score_table(
                f"accuracy_{name}{self.ending}", subject, own, "title", "benchmark_title"
            )

    def _main_plot(self) -> Iterator[Plot]:
        """Draw the mean over the datasets, if they share their budgets; or else the first."""
        rows, keys = self.rows, ["classifier_title", "title", "budget", "split"]
        counts = rows.groupby(keys, dropna=False).benchmark.transform("nunique")
        shared = rows[counts == rows.benchmark.nunique()]
        if rows.benchmark.nunique() > 1 and shared.budget.nunique() > 1:
            means = shared.groupby(keys, dropna=False).accuracy.transform("mean")
            shown = shared.assign(accuracy=means).drop_duplicates(keys)
            title = f"The mean of {n_datasets(rows)}" + f" ({self.title})" * bool(
                rows.suite.iloc[0]
            )
            yield budget_plot(f"main{self.ending}", title, shown)
        elif not self.ending and rows.budget.notna().any():
            _, title, own = next(
                benchmarks(rows[rows.benchmark.isin(rows.benchmark[rows.budget.notna()])])
            )
            yield budget_plot("main", title, own)

    @property
    def _ours(self) -> dict[str, Ranking]:
        return {c: one for c, one in self.rankings.items() if one.control == self.control}

    def _first(self) -> str | None:
        won, lost = [], []
        for classifier, ranking in self._ours.items():
            ranks = ranking.ranks
            if len(ahead := ranks.index[ranks < ranks[self.control]]):
                lost.append(f"under {classifier} it is behind {listing(ahead)}")
            else:
                level = ranks.index[ranks == ranks.min()].drop(self.control)
                won.append(classifier + f" (with {listing(level)})" * bool(len(level)))
        if not self._ours:
            return None
        budgets = self.headline.budget.dropna().unique()
        kept = [f"{budget_text(budgets[0], unit=' per class')} kept"] * (len(budgets) == 1)
        subject, facts = self.title, [n_datasets(self.rows), splits_of(self.rows), *kept]
        if not self.rows.suite.iloc[0] and not self.ending:
            subject, facts = (
                self.title if self.rows.benchmark.nunique() == 1 else facts[0],
                facts[1:],
            )
        best = f"the best mean rank of {max(len(one.ranks) for one in self._ours.values())} methods"
        standing = f"has {best} under {listing(won)}" if won else f"never has {best}"
        opening = f"On {subject} ({', '.join(facts)}), {self.control} {standing}"
        return "; ".join([opening, *lost]) + "."

    def _tested(self) -> str | None:
        able = {c: one for c, one in self._ours.items() if one.can_be_significant}
        if not able:
            return next((ranking.too_few for ranking in self._ours.values()), None)
        beaten = [
            f"{(one.marks == BELOW).sum()} of {len(one.marks)} under {c}" for c, one in able.items()
        ]
        beating = [
            f"{t} under {c}" for c, one in able.items() for t in one.marks.index[one.marks == ABOVE]
        ]
        return (
            f"By {RANK_TEST}, at 5%, it is above these many rivals: {listing(beaten)}; and below "
            f"{listing(beating)}."
        )

    def _closed(self, gaps: pd.DataFrame) -> str | None:
        budgets = self.headline.budget.dropna().map(budget_text).unique()
        places = [(budget, self.control) for budget in (*budgets, HEADLINE)]
        if not (found := [place for place in places if place in gaps.index]):
            return None
        shares = gaps.loc[found[0]].dropna()
        closed = listing(
            [f"{share:.0f}% under {classifier}" for classifier, share in shares.items()]
        )
        return f"Of the gap between random picks and all the data, it closes {closed}."

    @cached_property
    def _strongest(self) -> str | None:
        """The rival with the best mean rank, over the classifiers."""
        ranks = pd.DataFrame({c: one.ranks for c, one in self._ours.items()})
        rivals = ranks.drop(self.control, errors="ignore").dropna()
        return rivals.mean(axis=1).idxmin() if len(rivals) else None

    def _rival(self) -> str | None:
        if (rival := self._strongest) is None:
            return None
        lead = 100 * pd.Series([one.tests.lead[rival] for one in self._ours.values()]).mean()
        seconds = self.headline.groupby("title").seconds.mean().map(partial(significant, figures=2))
        return (
            f"Its strongest rival, {rival}, is {abs(lead):.1f} points "
            f"{'behind' if lead >= 0 else 'ahead'} on average, and takes {seconds[rival]} "
            f"{time_unit(self.rows)} to its {seconds[self.control]}."
        ).replace(" Seconds ", " seconds ")

    def _overview(self) -> Iterator[Table]:
        rows, columns = self.headline, {}
        for classifier, own in rows.groupby("classifier_title", sort=False):
            means = (100 * score_matrix(own).mean(skipna=False)).map(formatted)
            marks = self._ours[classifier].marks if classifier in self._ours else pd.Series()
            columns[classifier] = marks.reindex(means.index, fill_value="").astype(str) + means
        cells = (
            pd.DataFrame(columns).reindex(rows.title.unique()).fillna(MISSING).rename_axis("title")
        )
        seconds = time_unit(rows)
        cells[seconds] = rows.groupby("title").seconds.mean().map(partial(significant, figures=2))
        subject = (
            f"Mean accuracy (%) at the headline budget on {self.title}: "
            f"{', '.join(rows.benchmark_title.unique())}. The time is of one choice, with its "
            f"tuning. {BELOW} {ABOVE}: below or above {self.control} by {RANK_TEST}, at 5%."
        )
        yield Table(f"overview{self.ending}", subject, cells, rows, "highest", (seconds,))
        if self.rankings and rows.source.nunique() > 1:
            ranks = pd.DataFrame({c: one.ranks for c, one in self.rankings.items()})
            cells = ranks.loc[ranks.mean(axis=1).sort_values(kind="stable").index].map(formatted)
            subject = f"Mean rank on {self.title}, at the headline budget."
            yield Table(
                f"mean_ranks{self.ending}", subject, cells.rename_axis("title"), rows, "lowest"
            )

    def _paired_plot(self) -> Iterator[Plot]:
        found = {}
        for classifier, ranking in self._ours.items():
            rival = ranking.ranks.drop(self.control).index[0]
            pair = ranking.rows[ranking.rows.title.isin([self.control, rival])]
            own = leads(pair, self.control, ["benchmark_title"], "accuracy")
            found[f"{classifier}\nover {rival}"] = own.droplevel("title")
        if found and self.rows.benchmark.nunique() > 1:
            caption = (
                f"The lead of {self.control} over each classifier's best-ranked rival, with 95% "
                f"intervals by {PAIRED_TEST} ({splits_of(self.rows)}). Grey ones include 0."
            )
            yield Plot(
                f"paired{self.ending}", caption, partial(interval_plot, found, "Lead (points)")
            )

    def _time_plot(self) -> Plot:
        keys = ["classifier_title", "title"]
        by_dataset = self.headline.groupby([*keys, "source"])[["accuracy", "seconds"]].mean()
        shown = self.headline.drop(columns=["accuracy", "seconds"]).drop_duplicates(keys)
        shown = shown.join(by_dataset.groupby(keys).mean(), on=keys)
        shown = shown.assign(seconds=shown.seconds.clip(lower=1e-3).mask(shown.role == "ceiling"))
        labels = (time_unit(self.rows), "Accuracy (%)")
        options = {"log": True, "share_y": False, "name_all": True}
        draw = partial(curves, shown, "seconds", "accuracy", labels, "classifier_title", **options)
        caption = (
            f"Accuracy against the time to choose, with any tuning: means on {self.title} at the "
            "headline budget."
        )
        return Plot(f"time{self.ending}", caption, draw)
