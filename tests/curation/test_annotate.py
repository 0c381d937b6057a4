from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer
from support import write_digits

import handful as hf
from handful.curation.inputs import load_input
from handful.datasets.fingerprints import fingerprints

NAMES = ["-1", "=1+1", "naïve 猫"]


@pytest.fixture
def truth(wine):
    wine.drop(columns="target").to_csv("rows.csv", index=False)
    return wine.target.map(dict(enumerate(NAMES)))


def filled(path, truth):
    sheet = pd.read_csv(path, dtype={"label": str})
    return sheet.assign(label=truth[sheet["index"]].to_numpy())


def labels():
    return pd.read_csv("out/labels.csv", dtype={"label": str}).replace("'=1+1", "=1+1")


def test_two_rounds_label_nearly_everything_and_no_sheet_is_overwritten(handful, truth):
    handful("annotate", "rows.csv", "--suggest", 9, "--out", "out")
    first = filled("out/to_label.csv", truth)
    assert (len(first), first.label.nunique()) == (9, 3)
    first.to_csv("out/to_label.csv", index=False)
    saved = Path("out/to_label.csv").read_bytes()

    handful("annotate", "rows.csv", "--labels", "out/to_label.csv", "--out", "out")
    assert (labels().label == truth).mean() > 0.88
    assert labels().confidence.between(1 / 3, 1).all()
    second = filled("out/to_label_2.csv", truth)
    assert second["index"].is_unique
    assert len(second) == 9 + 20
    second.to_csv("second.csv", index=False, sep=";")

    handful("annotate", "rows.csv", "--labels", "second.csv", "--out", "out")
    assert (labels().label == truth).mean() > 0.94
    assert (labels().source == "given").sum() == 29
    assert Path("out/to_label.csv").read_bytes() == saved


def test_empty_means_unlabelled_and_minus_one_is_a_class(handful, truth):
    Path("sheet.csv").write_text("Index,Label\n0,-1\n1,\n100,b\n")
    handful("annotate", "rows.csv", "--labels", "sheet.csv", "--out", "out")
    assert set(labels().label) == {"-1", "b"}
    assert labels().source[:2].tolist() == ["given", "spread"]


def test_files_are_found_by_path_after_the_folder_has_grown(handful, tmp_path):
    paths = write_digits(tmp_path / "loose", ["", ""], 20)
    Path("sheet.csv").write_text("index,id,label\n0,1-0.png,one\n7,0-0.png,zero\n")
    handful("annotate", "loose", "--labels", "sheet.csv", "--out", "out")
    expected = [["zero", "one"][int(path.name[0])] for path in paths]
    assert labels().label.tolist() == expected


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("index,label\n0,\n", "label column is empty"),
        ("index,label\n999,a\n", "Row 2: '999' is not in the input"),
        ("index,label\n0,a\n0,b\n", "differently"),
        ("name,label\nx,a\n", "needs a column"),
    ],
)
def test_a_faulty_sheet_is_refused(handful, truth, sheet, cause):
    Path("sheet.csv").write_text(sheet)
    with pytest.raises(SystemExit, match=cause):
        handful("annotate", "rows.csv", "--labels", "sheet.csv", "--out", "out")


def test_a_label_never_lands_on_another_sample(handful, truth):
    rows = pd.read_csv("rows.csv").assign(id=[f"{number:04}" for number in range(178)])
    rows.to_csv("rows.csv", index=False)
    Path("sheet.csv").write_text("index,id,label\n7,7,a\n100,100,b\n")
    handful("annotate", "rows.csv", "--labels", "sheet.csv", "--out", "out")
    assert labels().query("source == 'given'")["index"].tolist() == [7, 100]
    rows.drop(100).to_csv("rows.csv", index=False)
    with pytest.raises(SystemExit, match="'100' is not in the input"):
        handful("annotate", "rows.csv", "--labels", "sheet.csv", "--out", "out")


def test_a_column_of_categories_is_not_taken_for_labels(handful, truth):
    pd.read_csv("rows.csv").assign(site=["", *["north", "south"] * 88, ""]).to_csv("rows.csv")
    handful("annotate", "rows.csv", "--suggest", 10, "--out", "out")
    assert len(pd.read_csv("out/to_label.csv")) == 10


def test_a_sheet_named_like_the_output_is_not_overwritten(handful, truth):
    Path("labels.csv").write_text("index,label\n0,a\n100,b\n")
    with pytest.raises(SystemExit, match="in the way"):
        handful("annotate", "rows.csv", "--labels", "labels.csv", "--out", ".")
    assert Path("labels.csv").read_text() == "index,label\n0,a\n100,b\n"


def test_a_sheet_follows_its_rows_when_the_table_is_sorted_and_refuses_an_edit(handful, truth):
    handful("annotate", "rows.csv", "--suggest", 9, "--out", "out")
    filled("out/to_label.csv", truth).to_csv("sheet.csv", index=False)
    rows = pd.read_csv("rows.csv").sort_values("ash")
    rows.iloc[:, ::-1].to_csv("rows.csv", index=False)
    handful("annotate", "rows.csv", "--labels", "sheet.csv", "--out", "out")
    assert (labels().label == truth[rows.index].to_numpy()).mean() > 0.88

    rows.sort_index().assign(ash=rows.ash + 1).to_csv("rows.csv", index=False)
    with pytest.raises(SystemExit, match="as it was when the sheet was made"):
        handful("annotate", "rows.csv", "--labels", "sheet.csv", "--out", "out")
    pd.read_csv("sheet.csv").drop(columns="fingerprint").to_csv("sheet.csv", index=False)
    assert "9 given" in handful("annotate", "rows.csv", "--labels", "sheet.csv", "--out", "out")


def test_fingerprints_never_change(tmp_path):
    table = pd.DataFrame({"id": [1, 2], "size": [0.1, None], "kind": ["é", "b"], "n": [3, 4]})
    (tmp_path / "dot.pgm").write_bytes(b"P5 1 1 255 a")
    found = [fingerprints(load_input(data))[0] for data in (table, np.eye(2), tmp_path)]
    assert found == ["h95d98a88bb409310", "h5f24cbe05e804edf", "ha02d827599f0a32f"]


def test_times_a_second_apart_have_different_fingerprints():
    assert len(set(fingerprints(load_input(1.7e9 + np.arange(60.0)[:, None])))) == 60


def test_the_estimate_is_near_the_true_accuracy_and_asking_about_one_class_does_no_harm():
    X, y = load_breast_cancer(return_X_y=True)
    sheet, accuracies = hf.annotate(X, suggest=30).to_label, []
    for _ in range(4):
        result = hf.annotate(X, labels=sheet.assign(label=y[sheet["index"]]))
        sheet, spread = result.to_label, result.labels.query("source != 'given'")
        accuracies.append(np.mean(spread.label.astype(int) == y[spread["index"]]))
        value, low, high = result.accuracy
        assert value == pytest.approx(accuracies[-1], abs=0.08)
        assert low < value < high < low + 0.35
        assert f"About {value:.0%} of the spread labels" in result.summary
    assert min(accuracies) > 0.9


def test_the_estimate_is_near_chance_for_labels_that_mean_nothing():
    X = np.random.default_rng(0).normal(size=(500, 5))
    assert hf.annotate(X, labels={row: row % 4 for row in range(100)}).accuracy[0] < 0.35
    assert hf.annotate(X, labels={0: "a", 1: "b"}).accuracy is None
