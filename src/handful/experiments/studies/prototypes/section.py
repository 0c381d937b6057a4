"""Its section of the report."""

from collections.abc import Iterator
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from handful.experiments.reporting.blocks import Block, Finding, Heading, Paragraph, Plot, Table
from handful.experiments.reporting.class_sheets import class_sheet, has_pictures
from handful.experiments.reporting.curves import BANDS, curves
from handful.experiments.reporting.label_noise import label_noise_blocks
from handful.experiments.reporting.means import score_table, time_unit
from handful.experiments.reporting.pairs import beside_the_best
from handful.experiments.reporting.results import Results, at_headline, benchmarks
from handful.experiments.reporting.sweeps import parameter_blocks
from handful.rendering.axes import add_legend, panels
from handful.rendering.palette import COLOURS
from handful.rendering.style import Style
from handful.rendering.tables import significant

_BOX = {"whislo": "q0", "q1": "q25", "med": "q50", "q3": "q75", "whishi": "q100"}


def section(results: Results) -> Iterator[Block]:
    yield Heading("Prototypes")
    yield Paragraph(
        "All trainers start from the same k-means centres, and classify by the nearest."
    )
    if len(rows := results.rows()):
        yield from _by_size(results, rows)
    if len(automatic := results.rows("automatic")) and "chosen_by" in automatic:
        yield from _chosen_sizes(automatic, results.plain_details)
    yield from label_noise_blocks(results)
    yield from parameter_blocks(results.measured)


def _by_size(results: Results, rows: pd.DataFrame) -> Iterator[Block]:
    headline = at_headline(rows)
    for _, title, own in benchmarks(headline):
        sized, whole = own[own.budget.notna()], own[own.budget.isna()]
        means = 100 * whole.groupby("title", sort=False).accuracy.mean()
        of_all = ", ".join(f"{method} {mean:.1f}%" for method, mean in means.items())
        if len(sized):
            yield Finding(
                f"{title}, {sized.budget.iloc[0]:g} prototypes per class: {beside_the_best(sized)}"
                + f" With all the data: {of_all}." * bool(of_all)
            )
    labels = ("Prototypes per class", "Accuracy (%)")
    draw = partial(
        curves,
        rows,
        "budget",
        "accuracy",
        labels,
        "benchmark_title",
        log=True,
        share_y=False,
    )
    caption = f"Accuracy against size. Level lines use all of the training data. {BANDS}"
    yield Plot("accuracy", caption, draw)
    rows = rows.assign(size=rows.budget.map(lambda n: "all data" if pd.isna(n) else f"{n:g}"))
    subject = "Accuracy (%) by prototypes per class"
    yield score_table("accuracy", subject, rows, ["benchmark_title", "title"], "size")
    for name, title, own in benchmarks(headline[headline.budget.notna() & (headline.split == 0)]):
        if results.artifacts and has_pictures(results.artifacts(own.iloc[0])):
            caption = f"{title}: the learned prototypes, each stretched from black to white."
            yield Plot(f"pictures_{name}", caption, partial(class_sheet, own, results.artifacts))


def _chosen_sizes(rows: pd.DataFrame, details: pd.DataFrame) -> Iterator[Block]:
    yield Heading("Choosing the size")
    groups = rows.groupby(["benchmark_title", "title"], sort=False)
    cells = pd.DataFrame(
        {
            "Size per class": groups["size"].agg(lambda sizes: ", ".join(f"{s:g}" for s in sizes)),
            "Chosen by": groups.chosen_by.agg(lambda kinds: ", ".join(kinds.dropna().unique())),
            "Accuracy (%)": (100 * groups.accuracy.mean()).map("{:.1f}".format),
            time_unit(rows): groups.seconds.mean().map(significant),
        }
    )
    for title, own in cells.groupby(level=0, sort=False):
        choices = (
            f"{rule}: {size} ({score}%)" for (_, rule), (size, _, score, _) in own.iterrows()
        )
        yield Finding(f"{title}, prototypes per class and accuracy. {'; '.join(choices)}.")
    yield Table("chosen", "The size that each rule chose, split by split.", cells, rows)
    steps = details[details.split == 0]
    steps = steps[steps.method == steps.groupby("benchmark").method.transform("first")]
    caption = (
        f"{steps.title.iloc[0]}: the training samples' misclassification measures against size, in "
        "window widths (quartiles and extremes), with the number above the tolerance."
    )
    yield Plot("measures", caption, partial(_measures, steps))


def _measures(steps: pd.DataFrame) -> Figure:
    groups = list(benchmarks(steps))
    figure, axes = panels(len(groups), 2, height=2.1)
    tolerance: Style = {"color": COLOURS[0], "linestyle": "--", "linewidth": 1}
    for axis, (_, title, own) in zip(axes, groups, strict=True):
        boxes = [{part: step[name] for part, name in _BOX.items()} for _, step in own.iterrows()]
        axis.bxp(boxes, range(len(own)), showfliers=False, medianprops={"color": COLOURS[1]})
        for index, (top, count) in enumerate(zip(own.q100, own.violations, strict=True)):
            axis.annotate(
                f"{count:g}", (index, top), (0, 2), textcoords="offset points", ha="center", size=5
            )
        axis.axhline(own.tolerance.iloc[0], **tolerance)
        axis.set_xticks(
            range(len(own)), own["size"].map("{:g}".format), size=5 if len(own) > 12 else None
        )
        axis.set(title=title, xlabel="Prototypes per class", ylabel="Measure / width")
        axis.margins(y=0.1)
    add_legend(figure, [("Tolerance", tolerance)])
    return figure
