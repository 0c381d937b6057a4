"""What figures and tables show, from a made-up tidy table whose truth is known."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PolyCollection

from handful.core.errors import InputError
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
def made_up():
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
    return rows.assign(balanced_accuracy=rows.accuracy, macro_f1=rows.accuracy, kept=3)


@pytest.fixture(scope="module")
def read(made_up, tmp_path_factory):
    def read(rows=made_up, **look):
        rows.to_csv(file := tmp_path_factory.mktemp("looks") / "selection.csv", index=False)
        return Results.read([file], {}, look=look)

    return read


@pytest.fixture
def few(made_up):
    return made_up[made_up.dataset.isin(["d0", "d1"]) & (made_up.budget.fillna(0.03) == 0.03)]


def findings(results):
    return " ".join(block.text for block in section(results) if isinstance(block, Finding))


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
    assert "8 of 9 rivals under A and 7 of 9 under B; it loses to m5 under B" in tests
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
    table = read(labels={"m0": "m1", "d0": "d1"}).table
    assert {"m1 (m0)", "m1 (m1)"} <= set(table.title)
    assert {"d1 (d0)", "d1 (d1)"} <= set(table.benchmark_title)


def test_a_method_that_survives_only_on_the_easy_split_is_not_ranked_or_bold(read, few):
    rows = few.assign(accuracy=few.accuracy + 0.1 * (few.split == 0))
    rows.loc[(rows.method == "m4") & (rows.split > 0), "status"] = "timeout"
    table = named(section(results := read(rows)), Table, "accuracy_a")
    assert "m4" not in findings(results)
    assert table.cells.d0["m4"].endswith("(1 of the splits)")
    assert "m4" not in {table.cells.index[row - 1] for row, _ in table.bold}


def test_a_control_that_failed_somewhere_is_said_to_be_unranked(read, few):
    rows = few.assign(
        status=few.status.mask((few.method == "ours") & (few.dataset == "d1"), "failed")
    )
    assert "under A it lacks some results, and is not ranked" in findings(read(rows))


def test_datasets_with_other_classifiers_are_summarised_apart(read, few):
    text = findings(read(few[(few.dataset == "d0") == (few.classifier == "a")]))
    assert re.search(r"On d0 .*under A.* On d1 .*under B", text)


def test_repeats_that_all_give_one_difference_prove_nothing(read, few):
    table = named(section(read(few.assign(accuracy=few.method.map(LEVELS)))), Table, "accuracy_a")
    assert not table.cells.d0.str.contains("[↓↑]").any()


def test_a_method_in_two_tasks_counts_as_its_tuned_form_whatever_its_label_or_fate(read, few):
    tuned = few[few.method == "ours"]
    plain = tuned.assign(method="plain", task="judged", accuracy=0)
    rows = pd.concat([tuned.assign(status=tuned.status.mask(tuned.split == 0, "timeout")), plain])
    assert set(read(rows, labels={"ours": "New"}).rows("judged", "methods").method) == {"ours"}


def test_a_redraw_that_lists_nothing_of_the_table_names_it(read, few):
    with pytest.raises(InputError, match="none of what is listed: d7"):
        read(few, listed={"d7": {}})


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
