"""The blocks that compare methods across datasets."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from handful.evaluation.significance import ALPHA, Comparison
from handful.experiments.reporting.blocks import Block, Finding, Paragraph, Plot, Table
from handful.experiments.reporting.curves import line_style
from handful.experiments.reporting.results import control_of, score_matrix
from handful.rendering.style import COLUMN_WIDTH
from handful.rendering.tables import MISSING, formatted


def ranking_blocks(rows: pd.DataFrame, name: str, setting: str) -> Iterator[Block]:
    """Rank the methods of `rows` by accuracy. `setting` completes "Over 5 datasets, ..."."""
    everyone = score_matrix(rows)
    comparison = Comparison(everyone.dropna(axis=1))
    n_datasets, n_methods = comparison.scores.shape
    if n_methods < 2:
        return
    control = control_of(rows[rows.title.isin(comparison.scores)])
    ranks, tests = comparison.mean_ranks, comparison.against(control)
    yield Finding(_finding(comparison, control, setting))

    cells = pd.DataFrame(
        {
            "Mean rank": ranks.map(partial(formatted, digits=2)),
            "Accuracy": (100 * comparison.scores.mean()).map(formatted),
            f"Lead of {control}": (100 * tests.lead).map("{:+.1f}".format),
            "Its wins–losses": tests.wins.astype(str) + "–" + tests.losses.astype(str),
            "Holm p": tests.p.map("{:.3f}".format),
        }
    )
    friedman = (
        "" if np.isnan(comparison.friedman_p) else f" Friedman p = {comparison.friedman_p:.2g}."
    )
    caption = (
        f"Ranks and mean accuracy (%) over {_datasets(n_datasets)}, {setting}. Wilcoxon tests "
        f"are against {control}, with one value per dataset.{friedman}"
    )
    yield Table(
        f"ranks_{name}", caption, cells.reindex(ranks.index).fillna(MISSING).rename_axis("title")
    )
    if left_out := everyone.columns.difference(comparison.scores.columns).tolist():
        yield Paragraph(
            f"Not ranked, for lack of a result on every dataset: {', '.join(left_out)}."
        )
    if n_datasets > 1:
        caption = (
            f"Critical-difference diagram, {setting}. A bar joins methods whose mean ranks do not "
            f"differ significantly (Nemenyi, {ALPHA:g})."
        )
        yield Plot(f"critical_difference_{name}", caption, partial(_diagram, comparison, rows))


def _datasets(count: int) -> str:
    return "one dataset" if count == 1 else f"{count} datasets"


def _finding(comparison: Comparison, control: str, setting: str) -> str:
    ranks, tests = comparison.mean_ranks, comparison.against(control)
    accuracy, n_datasets = 100 * comparison.scores.mean(), len(comparison.scores)

    def standing(title: str) -> str:
        return f"(mean rank {ranks[title]:.1f}, {accuracy[title]:.1f}%)"

    firsts = ranks.index[ranks == ranks.min()]
    text = (
        f"Over {_datasets(n_datasets)}, {setting}, {' and '.join(firsts)} "
        f"{'ranks' if len(firsts) == 1 else 'rank'} first of {len(ranks)} {standing(firsts[0])}"
    )
    if control in firsts and len(firsts) < len(ranks):
        text += f", before {ranks.index[len(firsts)]} {standing(ranks.index[len(firsts)])}."
    elif control not in firsts:
        text += f"; {control} is number {(ranks < ranks[control]).sum() + 1} {standing(control)}."
    else:
        text += "."
    if n_datasets < comparison.datasets_needed:
        return (
            f"{text} With so few datasets no difference can be significant: that takes "
            f"{comparison.datasets_needed}."
        )
    significant = tests[tests.p < ALPHA]
    better, worse = (significant.signed_ranks > 0).sum(), (significant.signed_ranks < 0).sum()
    return f"{text} {control} is significantly above {better} of the rest, and below {worse}."


def _diagram(comparison: Comparison, rows: pd.DataFrame) -> Figure:
    """One line per method, which stays readable at a column's width with twenty of them."""
    ranks, difference = comparison.mean_ranks, comparison.critical_difference
    figure = Figure(figsize=(COLUMN_WIDTH, 0.75 + 0.14 * len(ranks)), layout="constrained")
    axis, methods = figure.subplots(), rows.drop_duplicates("title").set_index("title")
    for index, (title, rank) in enumerate(ranks.items()):
        axis.plot(rank, index, **line_style(methods.loc[title], markersize=4.5))
    reach = np.searchsorted(ranks, ranks + difference, side="right") - 1
    cliques = [(a, b) for a, b in enumerate(reach) if b > a and (a == 0 or b > reach[a - 1])]
    for number, (first, last) in enumerate(cliques):
        axis.plot([len(ranks) * (1.04 + 0.03 * number)] * 2, [first, last], color="black", lw=1.5)
    axis.set_yticks(range(len(ranks)), ranks.index)
    axis.set_xticks(np.unique(np.linspace(1, len(ranks), min(5, len(ranks))).round()))
    axis.set(xlabel=f"Mean rank (CD = {difference:.1f})", ylim=(len(ranks) - 0.4, -0.6))
    return figure
