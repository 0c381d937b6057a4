"""The blocks that compare methods across datasets. All rest on one test."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from handful.evaluation.significance import ALPHA, Comparison
from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.lines import styles_of
from handful.experiments.reporting.results import control_of, score_matrix, suites
from handful.rendering.axes import named_rows
from handful.rendering.tables import ABOVE, BELOW, MISSING, formatted

RANK_TEST = "Wilcoxon's signed-rank test with Holm's correction"


@dataclass(frozen=True)
class Ranking:
    """Ranks, by accuracy, the methods of `rows` that have a result on all its datasets."""

    rows: pd.DataFrame

    @cached_property
    def everyone(self) -> pd.DataFrame:
        return score_matrix(self.rows)

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.everyone.dropna(axis=1))

    @cached_property
    def ranks(self) -> pd.Series:
        return self.comparison.mean_ranks

    @cached_property
    def control(self) -> str:
        return control_of(self.rows[self.rows.title.isin(self.ranks.index)])

    @cached_property
    def tests(self) -> pd.DataFrame:
        return self.comparison.against(self.control)

    @property
    def can_be_significant(self) -> bool:
        return len(self.comparison.scores) >= self.comparison.datasets_needed

    @cached_property
    def marks(self) -> pd.Series:
        """For each rival, an arrow if it is significantly below or above the control."""
        marks = pd.Series(np.where(self.tests.signed_ranks > 0, BELOW, ABOVE), self.tests.index)
        return marks.where(self.tests.p < ALPHA, "")

    def standing(self, setting: str) -> str:
        """Say who leads, and whom the control beats. `setting` follows "Over 5 datasets, "."""
        ranks, control, accuracy = self.ranks, self.control, 100 * self.comparison.scores.mean()

        def figures(title: str) -> str:
            return f"(mean rank {ranks[title]:.1f}, {accuracy[title]:.1f}%)"

        firsts = ranks.index[ranks == ranks.min()]
        text = (
            f"Over {n_datasets(self.rows)}, {setting}, {listing(firsts)} "
            f"{'ranks' if len(firsts) == 1 else 'rank'} first of {len(ranks)} {figures(firsts[0])}"
        )
        if control not in firsts:
            text += f"; {control} is number {(ranks < ranks[control]).sum() + 1} {figures(control)}"
        elif len(firsts) < len(ranks):
            text += f", before {ranks.index[len(firsts)]} {figures(ranks.index[len(firsts)])}"
        if not self.can_be_significant:
            return f"{text}. {self.too_few}"
        above, below = (listing(self.marks.index[self.marks == mark]) for mark in (BELOW, ABOVE))
        return f"{text}. By {RANK_TEST}, {control} is above {above}, and below {below}."

    @property
    def too_few(self) -> str:
        return (
            f"With so few datasets no difference can be significant by {RANK_TEST}: that takes "
            f"{self.comparison.datasets_needed}."
        )

    def blocks(self, name: str, setting: str) -> Iterator[Block]:
        """Tabulate the ranks and the tests, and draw them."""
        comparison, control, tests = self.comparison, self.control, self.tests
        accuracy = (100 * comparison.scores.mean()).map(formatted)
        cells = pd.DataFrame(
            {
                "Mean rank": self.ranks.map(partial(formatted, digits=2)),
                "Accuracy": self.marks.reindex(accuracy.index, fill_value="") + accuracy,
                "Lead": (100 * tests.lead).map("{:+.1f}".format),
                "Wins–losses": tests.wins.astype(str) + "–" + tests.losses.astype(str),
                "p": tests.p.map("{:.3f}".format),
            }
        )
        cells = cells.reindex(self.ranks.index).fillna(MISSING).rename_axis("title")
        friedman = comparison.friedman_p
        subject = (
            f"Ranks and mean accuracy (%) over {n_datasets(self.rows)}, {setting}. The lead, wins "
            f"and losses are those of {control}. p and {BELOW} {ABOVE} are by {RANK_TEST}."
        ) + ("" if np.isnan(friedman) else f" Friedman's p is {friedman:.2g}.")
        others = tuple(cells.columns.drop("Accuracy"))
        yield Table(f"ranks_{name}", subject, cells, self.rows, "highest", others)
        if left_out := self.everyone.columns.difference(self.ranks.index).tolist():
            yield Paragraph(
                f"Not ranked, for lack of a result on every dataset: {listing(left_out)}."
            )
        if len(comparison.scores) > 1:
            caption = (
                f"Mean ranks over {n_datasets(self.rows)}, {setting}. Shaded are {control} and the "
                f"methods that {RANK_TEST} cannot tell from it at {ALPHA:.0%}."
            )
            yield Plot(f"critical_difference_{name}", caption, self.diagram)

    def diagram(self) -> Figure:
        """One line per method, which stays readable at a column's width with twenty of them."""
        figure, (axis,) = named_rows(1, self.ranks.index.tolist(), title_lines=0)
        styles, count = styles_of(self.rows, keep_all=True), len(self.ranks)
        for index, (title, rank) in enumerate(self.ranks.items()):
            if not self.marks.get(title):
                axis.axhspan(index - 0.5, index + 0.5, color="0.9", lw=0, zorder=0)
            axis.plot(rank, index, markersize=4.5, **styles[title])
        axis.set_xticks(np.unique(np.linspace(1, count, min(5, count)).round()))
        axis.set(xlabel="Mean rank (1 is best)", xlim=(0.6, count + 0.4))
        return figure


def suite_rankings(rows: pd.DataFrame, name: str, setting: str) -> Iterator[Block]:
    """Rank the methods in each suite and, if there are several, over all their datasets."""
    groups = list(suites(rows))
    groups += [("_all", "all datasets", rows)] * (len(groups) > 1)
    for ending, suite, own in groups:
        if len((ranking := Ranking(own)).ranks) > 1:
            where = (
                f"{setting}, on {suite}"
                if own.suite.nunique() == 1 and own.suite.iloc[0]
                else setting
            )
            yield from [Heading(f"On {suite}")] * (len(groups) > 1)
            yield Finding(ranking.standing(where))
            yield from ranking.blocks(name + ending, where)


def n_datasets(rows: pd.DataFrame) -> str:
    return "one dataset" if (count := rows.source.nunique()) == 1 else f"{count} datasets"


def listing(names: pd.Index | list[str]) -> str:
    """Join names as a sentence does."""
    *others, last = list(names) or ["none"]
    return f"{', '.join(others)} and {last}" if others else last
