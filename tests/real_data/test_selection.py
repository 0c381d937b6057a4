"""The selectors' claims. `pytest -rP` shows the figures."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.svm import SVC

import handful
from benchmarks import data
from benchmarks.junk import spoiled
from handful.core.linear import unit_rows
from handful.datasets.features.columns import Standardised
from handful.datasets.features.pixels import Pixels
from handful.evaluation.splits import draw_splits

pytestmark = pytest.mark.real_data

# Training images and picks a class.
SIX_SETS = {
    "usps": (400, 10),
    "yaleb": (51, 7),
    "coil20": (48, 5),
    "pie": (28, 3),
    "orl": (7, 2),
    "umist": (15, 3),
}
JUDGES = {"nn": handful.NearestNeighbour(), "ns": handful.NearestSubspace(), "svm": SVC(C=10)}


def accuracy(selector, classifier, X, y, X_test, y_test):
    return 100 * classifier.fit(X[selector.indices_], y[selector.indices_]).score(X_test, y_test)


def test_the_leads_on_six_image_sets():
    rows = []
    for name, (size, budget) in SIX_SETS.items():
        for seed in range(3):
            split = data.split(name, seed, per_class=size, max_test=1000)
            for method in ("SMRS", "DSMRS", "KMedoids", "MarginSelector"):
                selector = getattr(handful, method)(budget).fit(*split[:2])
                scores = {
                    j: accuracy(selector, classifier, *split) for j, classifier in JUDGES.items()
                }
                rows.append({"method": method, **scores})
    print(means := pd.DataFrame(rows).groupby("method").mean())
    assert (means.loc["DSMRS"] - means.loc["SMRS"] >= 5).all()
    assert (means.loc["MarginSelector"] - means.loc["KMedoids"] >= [5, 1, 1]).all()


def test_margin_selection_on_dirty_fashion():
    junk, leads = [], []
    for seed in range(5):
        images, y, is_junk, tests, y_test = data.dirty_fashion(seed)
        split = unit_rows(data.rows_of(images)), y, unit_rows(data.rows_of(tests)), y_test
        margin, medoids = (
            s(25).fit(*split[:2]) for s in (handful.MarginSelector, handful.KMedoids)
        )
        junk.append(is_junk[margin.indices_].sum())
        leads.append(
            accuracy(margin, JUDGES["nn"], *split) - accuracy(medoids, JUDGES["nn"], *split)
        )
    print(junk, leads)
    assert np.mean(junk) <= 3
    assert np.mean(leads) >= 3


def test_dsmrs_picks_under_one_outlier_in_a_hundred_and_at_most_half_those_of_smrs():
    shares = {handful.SMRS: [], handful.DSMRS: []}
    for name, size, budget in [("usps", 200, 10), ("yaleb", 51, 7)]:
        for kind in ("foreign", "labels", "pixels", "occlusion"):
            X, y, is_outlier = spoiled(name, size, kind)
            for selector, found in shares.items():
                found.append(is_outlier[selector(budget).fit(X, y).indices_].mean())
    print(shares)
    assert np.mean(shares[handful.DSMRS]) < min(0.01, np.mean(shares[handful.SMRS]) / 2)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("iris", (94.4, 15.0)),
        ("wine", (93.8, 15.5)),
        ("sonar", (78.6, 28.1)),
        ("ionosphere", (86.7, 6.8)),
    ],
)
def test_drop3_agrees_with_an_independent_implementation(name, expected):
    (X, y), found = data.standardised(name), []
    for train, test in RepeatedStratifiedKFold(n_splits=10, n_repeats=3, random_state=0).split(
        X, y
    ):
        rule, classifier = handful.DROP3().fit(X[train], y[train]), handful.NearestNeighbour(3)
        score = accuracy(rule, classifier, X[train], y[train], X[test], y[test])
        found.append((score, 100 * len(rule.indices_) / len(train)))
    print(np.mean(found, axis=0))
    assert np.mean(found, axis=0) == pytest.approx(expected, abs=3)


def test_src_is_near_wrights_figure():
    faces = handful.load_dataset("yaleb")
    X, y = Pixels(shape=(24, 21)).transform(faces.samples), faces.y
    train, test = next(draw_splits(faces, 0, share=0.5))
    print(score := 100 * handful.SRC().fit(X[train], y[train]).score(X[test], y[test]))
    assert score == pytest.approx(97.1, abs=2)


def test_tailoring_leads_k_medoids_on_tables():
    leads = []
    for name in ("letter", "satimage", "segment", "pendigits", "adult_test"):
        dataset = handful.load_dataset(name)
        train, test = next(draw_splits(dataset, 0, share=0.7, max_train=3000, max_test=2500))
        X = Standardised().fit(dataset.samples[train]).transform(dataset.samples)
        split = X[train], dataset.y[train], X[test], dataset.y[test]
        medoids = handful.KMedoids(0.03).fit(*split[:2])
        for model in (SVC(C=10), LogisticRegression(max_iter=300)):
            ours = handful.TailoredSelector(model, 0.03).fit(*split[:2])
            leads.append(accuracy(ours, model, *split) - accuracy(medoids, model, *split))
    print(leads)
    assert np.mean(leads) >= 2


def test_fifty_digits_train_the_small_network_better_than_bilevel_coresets():
    pytest.importorskip("torch")
    X, y, X_test, y_test = data.split("mnist", unit=False)
    selector = handful.TailoredSelector("small_convnet", 5).fit(X[:2500], y[:2500])
    network = handful.ConvNet("small", n_epochs=400, random_state=0)
    found = accuracy(selector, network, X, y, X_test, y_test)
    print(f"{found:.1f}")
    assert found > 88.33
