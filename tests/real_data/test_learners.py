"""The claims for LGM-MCE, SDL, MGML and PLCP. `pytest -rP` shows the figures."""

import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score

import handful
from benchmarks import data
from handful.datasets.features.pixels import Pixels
from handful.methods.metric.baselines import Euclidean

pytestmark = [
    pytest.mark.real_data,
    pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning"),
]


def test_lgm_mce_on_letter():
    X, y = data.load("letter")
    five, twenty = (
        handful.LGMMCE(size).fit(X[:4000], y[:4000]).score(X[8000:], y[8000:]) for size in (5, 20)
    )
    chosen = handful.LGMMCE(size_rule="tolerance", widening=1).fit(X[:4000], y[:4000]).n_prototypes_
    print(five, twenty, chosen)
    assert five >= 0.875
    assert 40 <= chosen <= 100


def test_sdl_on_usps():
    X, y, X_test, y_test = data.split("usps")
    supervised, plain = (
        1 - handful.SDL(32, training, multiclass="pairwise").fit(X, y).score(X_test, y_test)
        for training in ("discriminative", "reconstructive")
    )
    print(supervised, plain)
    assert supervised <= min(0.046, plain - 0.015)


def test_the_bilinear_model_on_textures():
    patches = handful.load_dataset("brodatz")
    X, y, test = Pixels(remove_mean=True).transform(patches.samples), patches.y, patches.is_test
    models = (handful.SDL(64, model=m, learning_rate=0.01) for m in ("bilinear", "linear"))
    bilinear, linear = (1 - m.fit(X[~test], y[~test]).score(X[test], y[test]) for m in models)
    print(bilinear, linear)
    assert bilinear <= min(0.21, linear - 0.1)


def test_mgml_on_nine_tables():
    folds = StratifiedKFold(5, shuffle=True, random_state=1)
    tables = [data.load(name) for name in data.SMALL_TABLES]
    mgml, nca, euclidean = (
        100 * np.mean([cross_val_score(learner, X, y, cv=folds) for X, y in tables])
        for learner in (handful.MGML(), handful.NCA(), Euclidean())
    )
    print(mgml, nca, euclidean)
    assert mgml >= max(euclidean + 1.3, nca - 0.3)


@pytest.mark.parametrize(
    ("name", "size", "expected"),
    [
        ("digits", None, {3: 94.7, 5: 96.0, 10: 97.2}),
        ("mnist", 5000, {3: 84.9, 5: 86.2, 10: 89.7}),
        ("usps", None, {3: 93.6, 5: 95.1, 10: 95.5}),
        ("pie", None, {3: 97.2}),
    ],
)
def test_plcp_agrees_with_an_independent_implementation(name, size, expected):
    dataset = handful.load_dataset(name).subset(slice(size))
    X, y = Pixels(unit_norm=name == "pie").transform(dataset.samples), dataset.y
    rng = np.random.default_rng(0)
    for labels, reference in expected.items():
        scores = []
        for _ in range(10):
            given = np.full(len(y), -1)
            for class_id in np.unique(y):
                given[rng.choice(np.flatnonzero(y == class_id), labels, replace=False)] = class_id
            spread = handful.PLCP(form="sparse").fit(X, given).transduction_
            scores.append(100 * np.mean((spread == y)[given < 0]))
        print(labels, np.mean(scores))
        assert np.mean(scores) >= reference - 1.5
