"""The claims for LGM-MCE, SDL, MGML and PLCP. `pytest -rP` shows the figures."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.metrics import euclidean_distances
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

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
    start = handful.LGMMCE(5, n_epochs=0).fit(X[:4000], y[:4000]).score(X[8000:], y[8000:])
    everything = KNeighborsClassifier(1).fit(X[:4000], y[:4000]).score(X[8000:], y[8000:])
    print(start, five, twenty, everything, chosen)
    assert start + 0.1 < five < twenty
    assert five >= 0.875
    assert abs(five - everything) < 0.02  # 130 prototypes do as 4,000 samples do.
    assert 40 <= chosen <= 100  # The paper's rule chose about 80.


def test_sdl_on_usps():
    X, y, X_test, y_test = data.split("usps")
    supervised, plain = (
        1 - handful.SDL(32, training, multiclass="pairwise").fit(X, y).score(X_test, y_test)
        for training in ("discriminative", "reconstructive")
    )
    svm = 1 - SVC(C=10).fit(X, y).score(X_test, y_test)
    print(supervised, plain, svm)
    assert supervised <= min(0.046, plain - 0.015)
    assert abs(supervised - svm) < 0.01  # Far below it, the test set would have leaked.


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


def plcp_by_its_formulas(X, given):
    """Dense NumPy and SciPy alone: the labels of the unlabelled, with the classes balanced."""
    pool, classes = X[given < 0], given[given >= 0]
    distances = euclidean_distances(pool, squared=True) + np.diag(np.full(len(pool), np.inf))
    neighbours = np.argsort(distances, axis=1, kind="stable")[:, :10]
    nearest = np.take_along_axis(distances, neighbours, axis=1)
    theta, weights = nearest[:, -1].mean() / 4, np.zeros(distances.shape)
    np.put_along_axis(weights, neighbours, np.maximum(np.exp(-nearest / theta), 1e-12), axis=1)
    weights = (weights + weights.T) / 2
    weights /= np.sqrt(np.outer(weights.sum(axis=1), weights.sum(axis=1)))
    sources = np.zeros((len(pool), classes.max() + 1))
    for label, row in zip(classes, cdist(X[given >= 0], pool, "sqeuclidean"), strict=True):
        proxies = np.argsort(row, kind="stable")[:5]
        sources[proxies, label] += softmax(-row[proxies] / theta)
    scores = np.linalg.solve(np.eye(len(pool)) - 0.99 * weights, sources)
    return (scores / scores.sum(axis=0)).argmax(axis=1)


@pytest.mark.parametrize("name", ["digits", "mnist", "usps", "pie"])
def test_plcp_labels_each_sample_as_its_formulas_do(name):
    dataset = handful.load_dataset(name).subset(slice(3000))
    X, y = Pixels(unit_norm=name == "pie").transform(dataset.samples).astype(float), dataset.y
    rng = np.random.default_rng(0)
    for per_class in (3, 10):
        given = np.full(len(y), -1)
        for label in np.unique(y):
            given[rng.choice(np.flatnonzero(y == label), per_class, replace=False)] = label
        model, pool = handful.PLCP(form="sparse").fit(X, given), given < 0
        reached, spread = ~model.unreached_[pool], model.transduction_[pool]
        agreement = np.mean((spread == plcp_by_its_formulas(X, given))[reached])
        ours = np.mean(spread == y[pool])
        plain = KNeighborsClassifier(1).fit(X[~pool], y[~pool]).score(X[pool], y[pool])
        print(per_class, agreement, reached.mean(), ours, plain)
        assert agreement * reached.mean() >= 0.999
        assert ours >= plain + 0.03
