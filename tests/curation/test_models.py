"""`select` chooses for a model, and reports that model's cost."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_diabetes, load_wine, make_blobs, make_friedman1
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import get_scorer
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import handful as hf
from handful.catalogue.models import suited_model
from handful.datasets.dataset import Dataset

X, Y = load_wine(return_X_y=True)


@pytest.mark.parametrize(
    ("data", "model", "scorers"),
    [
        ((X, Y), LogisticRegression(C=3), ["balanced_accuracy", "accuracy", "neg_log_loss"]),
        (load_diabetes(return_X_y=True), Ridge(3), ["r2"]),
    ],
)
def test_the_cost_is_scikit_learns_for_the_very_picks(data, model, scorers):
    (X, y), rows = data, np.arange(len(data[1])) % 3 > 0
    result = hf.select(X[rows], y[rows], count=9, for_model=model, test=(X[~rows], y[~rows]))
    X, cost = StandardScaler().fit(X[rows]).transform(X), result.cost
    assert cost.model.unique().tolist() == [type(model).__name__, "logistic", "small_forest", "nn"]
    for name, picks in (("selected", np.sort(result.indices)), ("all", slice(None))):
        model.fit(X[rows][picks], y[rows][picks])
        ours = cost[(cost.model == cost.model[0]) & (cost.trained_on == name)]
        assert ours.metric.tolist() == [scorer.removeprefix("neg_") for scorer in scorers]
        expected = [abs(get_scorer(scorer)(model, X[~rows], y[~rows])) for scorer in scorers]
        assert ours.value.tolist() == pytest.approx(expected)
    assert ((cost.low <= cost.value) & (cost.value <= cost.high)).all()


def test_the_command_says_which_model_and_opens_the_report_with_its_curve(handful, wine):
    said = handful("select", "wine.csv", "--per-class", 4, "--out", "out")
    assert "Model: SVM, which suits this data." in said
    assert "Forest of 20 trees on the same picks" in said
    assert pd.read_csv("out/cost.csv").iloc[0, :3].tolist() == [
        "svm",
        "selected",
        "balanced_accuracy",
    ]
    page = Path("out/report.html").read_text()
    curve = re.search(r'against the number kept: ([^"]*)', page)
    assert re.findall(r"with (\d+)", curve[1]) == ["3", "12", "33"]
    assert curve.start() < page.index("<table")


def test_margin_for_nn_gives_the_picks_of_the_estimator(handful, wine):
    options = ["--per-class", 2, "--method", "margin", "--for", "nn", "--out", "out"]
    assert "Model: 1-NN." in handful("select", "wine.csv", *options)
    X = StandardScaler().fit_transform(wine.drop(columns="target"))
    expected = hf.MarginSelector(2).fit(X, wine.target).indices_
    assert pd.read_csv("out/selected.csv")["index"].tolist() == expected.tolist()


@pytest.mark.parametrize("name", ["Mine", "instance", "make"])
def test_a_model_from_a_file_sees_the_labels_as_numbers(handful, wine, name):
    Path("mine.py").write_text(
        "from sklearn.naive_bayes import GaussianNB\n"
        "class Mine(GaussianNB):\n"
        "    def fit(self, X, y):\n"
        "        assert set(y) == {0, 1, 2}\n"
        "        return super().fit(X, y)\n"
        "instance = Mine()\n"
        "def make(): return Mine()\n"
    )
    options = ["--share", "10%", "--method", "kmedoids", "--out", "out"]
    said = handful("select", "wine.csv", "--for", f"mine.py:{name}", *options)
    assert said.startswith("Kept 18 of 178 rows in 3 classes.\nModel: Mine.")


@pytest.mark.parametrize(
    ("shape", "n_classes", "features", "model"),
    [
        ((500, 8, 8), 3, "pixels", "svm"),
        ((500, 8, 8), 3, "embeddings", "logistic"),
        ((500, 99), 3, "raw", "logistic"),
        ((6000, 9), 2, "standardised", "boosting"),
        ((6000, 9), 26, "standardised", "forest"),
    ],
)
def test_the_model_that_suits(shape, n_classes, features, model):
    dataset = Dataset.of(np.zeros(shape), np.arange(shape[0]) % n_classes)
    assert suited_model(dataset, features) == model


def test_the_large_class_cannot_win_the_headline():
    rng = np.random.default_rng(0)
    result = hf.select(rng.normal(size=(900, 3)), np.arange(900) % 50 == 0, count=10)
    assert float(re.search(r"samples: ([\d.]+)%", result.summary)[1]) < 65


def test_within_holds_for_the_model_where_few_rows_would_do_for_1nn():
    # A checkerboard takes a tree many rows, and 1-NN one for each square.
    points = np.random.default_rng(0).integers(4, size=(2400, 2)) + np.random.default_rng(1).normal(
        0, 0.05, (2400, 2)
    )
    y = points.round().sum(axis=1).astype(int) % 2
    model = DecisionTreeClassifier(min_samples_leaf=5, random_state=0)
    kept = {}
    for name, given in (("nn", "nn"), ("tree", model)):
        rows = hf.select(points[:1200], y[:1200], within=3, for_model=given).indices
        kept[name] = model.fit(points[rows], y[rows]).score(points[1200:], y[1200:])
    assert kept["tree"] > model.fit(points[:1200], y[:1200]).score(points[1200:], y[1200:]) - 0.03
    assert kept["nn"] < 0.8


def test_within_keeps_all_and_says_so_if_the_data_cannot_tell():
    points, y = make_blobs(40, centers=2, cluster_std=4, random_state=0)
    result = hf.select(points, y, within=1)
    assert len(result.indices) == 40
    assert "cannot show that fewer" in result.summary


def test_a_numeric_target_from_the_file_to_the_report(handful):
    points, y = make_friedman1(300, 5, random_state=0)
    pd.DataFrame(points).add_prefix("f").assign(price=y).to_csv("a.csv", index=False)
    said = handful("select", "a.csv", "--label", "price", "--count", 25, "--out", "out")
    selected, cost = pd.read_csv("out/selected.csv"), pd.read_csv("out/cost.csv")
    assert selected["rank"].tolist() == list(range(1, 26))
    np.testing.assert_allclose(selected.label, y[selected["index"]])
    assert set(cost.metric) == {"r2"}
    assert cost.value[0] > cost.value[1] + 0.1
    assert "R² on 300 held-out samples" in said
    assert "R² (%)" in Path("out/report.html").read_text()


def test_whole_numbers_that_could_be_either_are_asked_about(handful):
    ages = np.random.default_rng(0).integers(20, 45, 200)
    pd.DataFrame({"a": ages + np.cos(range(200)), "y": ages}).to_csv("a.csv", index=False)
    options = ["select", "a.csv", "--count", 25, "--method", "kmedoids", "--out", "out"]
    with pytest.raises(SystemExit, match=r"give --target classes; .* give --target number\."):
        handful(*options)
    assert "R² on" in handful(*options, "--target", "number")
    assert "in 25 classes" in handful(*options, "--target", "classes")
    assert "R² on" in handful(*options, "--for", "sklearn.linear_model.Ridge")


def test_a_feature_is_not_taken_for_a_numeric_y_because_both_are_distinct():
    points, y = make_friedman1(100, 5, random_state=0)
    result = hf.select(pd.DataFrame(points).assign(copy=y), y, count=9, method="kmedoids")
    assert re.findall(r"&#39;(\w+)&#39; holds y", result.report) == ["copy"]


def test_a_large_share_has_something_to_lose_in_the_folds_too():
    cost = hf.select(X, Y, share=0.8, method="random", for_model="logistic").cost
    log_loss = cost[cost.metric == "log_loss"].set_index("trained_on").value
    assert log_loss["random"] > log_loss["all"]


def test_a_wrapper_inside_another_selector_gets_the_model_and_the_numbers():
    grades = np.round(X[:, 0]).astype(int)
    method = hf.Screened(hf.RMHC("ns", scoring="explained_variance", n_fits=3))
    result = hf.select(X, grades, count=5, target="number", method=method, for_model="logistic")
    assert (len(result.indices), result.cost.metric[0]) == (5, "r2")


def test_a_class_that_only_the_test_set_has_is_pointed_out():
    result = hf.select(X[Y < 2][::2], Y[Y < 2][::2], count=4, test=(X[1::2], Y[1::2]))
    assert "24 test samples count as wrong, as training lacks their class: '2'." in result.summary


@pytest.mark.parametrize(("per_class", "n_searches"), [(3, 1), (40, 2)])
def test_with_plenty_to_choose_from_the_cost_is_of_the_very_picks(
    monkeypatch, per_class, n_searches
):
    X, y = make_blobs(6400, 3, centers=2, cluster_std=6, random_state=0)
    X[:40] += np.random.default_rng(0).normal(0, 300, (40, 3))
    searches, fill = [], hf.TailoredSelector._fill

    def watched(self, samples, quotas):
        if self.n_fits != 0:
            searches.append(samples.X)
        return fill(self, samples, quotas)

    monkeypatch.setattr(hf.TailoredSelector, "_fill", watched)
    result = hf.select(X, y, per_class=per_class, for_model="nn", features="raw")
    assert len(searches) == n_searches
    assert set(result.rejected["index"]) >= set(range(40))  # The held-out ones too.
    assert ("the very picks" in result.report) == (n_searches == 1)
    if n_searches == 1:
        unseen = np.flatnonzero(cdist(X, searches[0]).min(axis=1) > 1e-9)
        assert len(unseen) == 1600
        assert not set(unseen) & set(result.indices)
        found = y[result.indices][cdist(X[unseen], X[result.indices]).argmin(axis=1)]
        reported = result.cost.query("trained_on == 'selected' and metric == 'accuracy'").value
        assert reported.iloc[0] == pytest.approx(np.mean(found == y[unseen]))


def test_groups_that_are_held_out_still_get_picks_from_a_large_input():
    rng, sites, y = np.random.default_rng(0), np.arange(6400) % 4, np.arange(6400) // 3200
    X = rng.normal(size=(6400, 3)) + np.c_[20 * sites, 6 * (y ^ (sites % 2)), np.zeros(6400)]
    result = hf.select(X, y, per_class=4, group=sites, for_model="nn", features="raw")
    assert set(sites[result.indices]) == {0, 1, 2, 3}


def test_classes_that_no_held_out_sample_measures_are_counted():
    result = hf.select(X, np.r_[9, Y[1:]], per_class=2)
    assert "1 of the 4 classes had no held-out sample" in result.summary


def test_the_figures_of_the_report_can_be_read_off_their_axes():
    result = hf.select(X, np.array(["<b>", "猫 & co", "c"])[Y], per_class=3)
    drawn = re.findall(r'<svg viewBox="0 0 .*?</svg>', result.report, re.DOTALL)
    curve, plane = map(ElementTree.fromstring, drawn)
    ticks = [(float(t.get("y")), float(t.text)) for t in curve.findall("text[@text-anchor='end']")]
    slope, offset = np.polyfit(*np.transpose(ticks), 1)
    across = next(float(t.get("x")) for t in curve.findall("text") if t.text == "9")
    dots = [dot for dot in curve.findall("circle") if float(dot.get("cx")) == across]
    scores = result.cost.query("model == 'svm' and metric == 'balanced_accuracy'").value
    read = [slope * float(dot.get("cy")) + offset for dot in dots]
    assert read == pytest.approx(100 * scores.iloc[[1, 0]].to_numpy(), abs=0.05)
    names = {title.text for title in plane.findall("g/path/title")}
    assert names == set(result.selected.id + ": " + result.selected.label)
