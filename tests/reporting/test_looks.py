"""What figures and tables show, from a made-up tidy table whose truth is known."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PolyCollection

from handful.experiments.reporting.blocks import Finding, Plot, Table
from handful.experiments.reporting.lines import styles_of
from handful.experiments.reporting.results import Results
from handful.experiments.studies.selection.section import section
from handful.rendering.palette import COLOURS, GREY, USERS_COLOURS
from handful.rendering.style import COLUMN_WIDTH, PAGE_WIDTH, save_figure

LEVELS = {"ours": 0.8, "twin": 0.8, **{f"m{n}": 0.7 + n / 100 for n in range(6)}, "mine": 0.65}
LEVELS |= {"random": 0.6, "all_data": 0.85}
ROLES = {"ours": "control", "random": "chance", "all_data": "ceiling"}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Under "b", the method m5 is better than ours."""
    keys = [[f"d{n}" for n in range(12)], list(LEVELS), [0.01, 0.03, 0.1], range(5), ["a", "b"]]
    names = ["dataset", "method", "budget", "split", "classifier"]
    rows = pd.MultiIndex.from_product(keys, names=names).to_frame(index=False)
    rows = rows.assign(budget=rows.budget.mask(rows.method == "all_data")).drop_duplicates()
    noise = np.random.default_rng(0).normal(0, 0.002, len(rows))
    is_better = (rows.method == "m5") & (rows.classifier == "b")
    rows = rows.assign(
        accuracy=rows.method.map(LEVELS) + 0.08 * is_better + noise,
        title=rows.method,
        classifier_title=rows.classifier.str.upper(),
        dataset_title=rows.dataset,
        source=rows.dataset,
        role=rows.method.map(ROLES),
        style=rows.method.factorize()[0],
        users_own=rows.method == "mine",
        fit_file=rows.index,
        **{"features": "auto", "task": "methods", "status": "ok", "shaped_defaults": False},
        **{"headline_budget": 0.03, "n_train": 70, "n_test": 30, "seconds": 1, "fit_record": 0},
    )
    rows = rows.assign(balanced_accuracy=rows.accuracy, macro_f1=rows.accuracy, kept=3)
    rows.to_csv(file := tmp_path_factory.mktemp("looks") / "selection.csv", index=False)
    return lambda **look: Results.read([file], {}, look=look)


@pytest.fixture(scope="module")
def blocks(read):
    return list(section(read()))


def named(blocks, kind, name):
    return next(block for block in blocks if isinstance(block, kind) and block.name == name)


def colours(results):
    return {title: style["color"] for title, style in styles_of(results.rows()).items()}


def test_the_findings_say_where_the_control_loses_and_by_which_test(blocks):
    ranks, tests, gap, *_ = (block.text for block in blocks if isinstance(block, Finding))
    assert "On 12 datasets (5 splits, 3% kept)" in ranks
    assert re.search(r"under B it is behind m5", ranks)
    assert "Wilcoxon" in tests
    assert "8 of 9 under A and 7 of 9 under B; and below m5 under B" in tests
    assert "80% under A and 80% under B" in gap


def test_the_diagram_the_table_and_the_text_share_one_test(blocks):
    (axis,) = named(blocks, Plot, "critical_difference_b").draw().axes
    titles = [label.get_text() for label in axis.get_yticklabels()]
    shaded = {titles[round(patch.get_y() + 0.5)] for patch in axis.patches}
    cells = named(blocks, Table, "ranks_b").cells.Accuracy
    assert shaded == set(cells.index[~cells.str.contains("[↓↑]")]) == {"ours", "twin"}
    assert cells.index[cells.str.contains("↑")].tolist() == ["m5"]


def test_a_table_bolds_the_best_selector_marks_differences_and_counts_its_splits(blocks):
    table = named(blocks, Table, "accuracy_b")
    assert {table.cells.index[row - 1] for row, _ in table.bold} == {"m5"}
    assert len(table.bold) == 12
    marks = table.cells.d0.str.extract("([↓↑]?)")[0]
    assert marks[["ours", "twin", "m0", "m5"]].tolist() == ["", "", "↓", "↑"]
    assert all(block.caption.endswith(" 5 splits.") for block in blocks if isinstance(block, Table))


def test_a_few_methods_get_colours_and_bands_and_a_users_has_its_own(read, blocks):
    found = colours(read())
    coloured = {title: c for title, c in found.items() if c in COLOURS + USERS_COLOURS}
    assert list(coloured) == ["ours", "twin", "m0", "mine"]
    assert len(set(coloured.values())) == 4
    assert coloured["mine"] in USERS_COLOURS
    figure = named(blocks, Plot, "main").draw()
    assert sum(isinstance(one, PolyCollection) for one in figure.axes[0].collections) == 4 + 1
    assert figure.legends[0].get_texts()[-1].get_text() == "5 others"


def test_the_configuration_chooses_methods_labels_and_colours(read):
    look = {"methods": ["m3"], "colours": {"m4": "teal"}, "labels": {"m4": "Four", "a": "Aye"}}
    found = colours(results := read(**look))
    assert (found["Four"], found["ours"], found["m3"] in COLOURS) == ("teal", GREY, True)
    assert set(results.table.classifier_title) == {"Aye", "B"}
    assert set(colours(read(**look, rest="hidden"))) == {"m3", "Four", "random", "all_data"}


def test_two_methods_under_one_label_stay_two(read):
    titles = set(read(labels={"m0": "m1"}).table.title)
    assert {"m1 (m0)", "m1 (m1)"} <= titles


@pytest.mark.parametrize(
    ("width", "inches"),
    [
        ("auto", [PAGE_WIDTH, COLUMN_WIDTH]),
        ("column", [COLUMN_WIDTH] * 2),
        ("page", [PAGE_WIDTH] * 2),
    ],
)
def test_figures_take_the_width_asked_for(blocks, width, inches):
    plots = (named(blocks, Plot, name) for name in ("main", "critical_difference_a"))
    assert [save_figure(plot.draw, [], width=width) for plot in plots] == inches
