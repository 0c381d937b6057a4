"""Where the control stands on one suite of datasets, in sentences."""

from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd

from handful.experiments.reporting.means import time_unit
from handful.experiments.reporting.ranking import RANK_TEST, Ranking, listing, n_datasets
from handful.experiments.reporting.results import control_of, splits_of
from handful.experiments.studies.selection.each_dataset import budget_text
from handful.experiments.studies.selection.gaps import HEADLINE
from handful.rendering.tables import ABOVE, BELOW, significant


@dataclass(frozen=True)
class Standings:
    """`rows` are those of the headline budgets, on the datasets that `title` names."""

    title: str
    rows: pd.DataFrame

    @cached_property
    def control(self) -> str:
        return control_of(self.rows)

    @cached_property
    def rankings(self) -> dict[str, Ranking]:
        """By the classifier's title."""
        contenders = self.rows[~self.rows.role.isin(["ceiling", "synthetic"])]
        groups = contenders.groupby("classifier_title", sort=False)
        return {str(c): one for c, own in groups if len((one := Ranking(own)).ranks) > 1}

    @cached_property
    def ranked(self) -> dict[str, Ranking]:
        """Those in which the control has a place."""
        return {c: one for c, one in self.rankings.items() if one.control == self.control}

    @cached_property
    def strongest(self) -> str | None:
        """The rival with the best mean rank, over the classifiers."""
        ranks = pd.DataFrame({c: one.ranks for c, one in self.ranked.items()})
        chance = self.rows.title[self.rows.role == "chance"]
        rivals = ranks.drop([self.control, *chance.unique()], errors="ignore").dropna()
        return rivals.mean(axis=1).idxmin() if len(rivals) else None

    @cached_property
    def seconds(self) -> pd.Series:
        return self.rows.groupby("title").seconds.mean().map(partial(significant, figures=2))

    def sentences(self, gaps: pd.DataFrame) -> list[str]:
        if not self.rankings:
            return []
        return list(
            filter(None, [self._first(), self._tested(), self._closed(gaps), self._rival()])
        )

    def _first(self) -> str:
        won, others = [], []
        for classifier, ranking in self.rankings.items():
            ranks = ranking.ranks
            if classifier not in self.ranked:
                others.append(f"under {classifier} it lacks some results, and is not ranked")
            elif len(ahead := ranks.index[ranks < ranks[self.control]]):
                others.append(f"under {classifier} it is behind {listing(ahead)}")
            else:
                level = ranks.index[ranks == ranks.min()].drop(self.control)
                won.append(classifier + f" (with {listing(level)})" * bool(len(level)))
        budgets = self.rows.budget.dropna().unique()
        facts = [n_datasets(self.rows)] * bool(self.rows.suite.iloc[0]) + [splits_of(self.rows)]
        facts += [f"{budget_text(budgets[0], unit=' per class')} kept"] * (len(budgets) == 1)
        best = f"the best mean rank of {min(len(r.ranks) for r in self.rankings.values())} methods"
        standing = f"has {best} under {listing(won)}" if won else f"never has {best}"
        opening = f"On {self.title} ({', '.join(facts)}), {self.control} {standing}"
        return "; ".join([opening, *others]) + "."

    def _tested(self) -> str | None:
        marks = {c: one.marks for c, one in self.ranked.items() if one.can_be_significant}
        if not marks:
            return next((ranking.too_few for ranking in self.ranked.values()), None)
        beaten = [f"{(own == BELOW).sum()} of {len(own)} under {c}" for c, own in marks.items()]
        beating = [f"{t} under {c}" for c, own in marks.items() for t in own.index[own == ABOVE]]
        beaten[0] = beaten[0].replace(" under ", " rivals under ", 1)
        return f"By {RANK_TEST}, at 5%, it beats {listing(beaten)}; it loses to {listing(beating)}."

    def _closed(self, gaps: pd.DataFrame) -> str | None:
        budgets = self.rows.budget.dropna().map(budget_text).unique().tolist()
        places = [(budget, self.control) for budget in (*budgets * (len(budgets) == 1), HEADLINE)]
        if not (found := [place for place in places if place in gaps.index]):
            return None
        shares = gaps.loc[found[0]].dropna().items()
        closed = listing([f"{share:.0f}% under {classifier}" for classifier, share in shares])
        return f"Of the gap between random picks and all the data, it closes {closed}."

    def _rival(self) -> str | None:
        if (rival := self.strongest) is None:
            return None
        lead = 100 * pd.Series([one.tests.lead[rival] for one in self.ranked.values()]).mean()
        return (
            f"Its strongest rival, {rival}, is {abs(lead):.1f} points "
            f"{'behind' if lead >= 0 else 'ahead'} on average, and takes {self.seconds[rival]} "
            f"{time_unit(self.rows).replace('S', 's')} to its {self.seconds[self.control]}."
        )
