"""`TailoredSelector` and its searches, against brute force and the models themselves."""

import tracemalloc
from functools import partial

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.datasets import load_diabetes, load_digits, load_wine, make_blobs, make_friedman1
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import balanced_accuracy_score, recall_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC, LinearSVC

import handful
from handful import RMHC, TailoredSelector
from handful.catalogue.models import is_network
from handful.methods.models.learner import Learner
from handful.methods.models.table import MODELS
from handful.methods.selection.swapping import Field
from handful.methods.selection.tailored import kernel_swaps
from handful.methods.selection.tailored.growth import grow
from handful.methods.selection.tailored.kernels import Gaussian, Linear, TreeLike
from handful.methods.selection.tailored.objective import Objective
from handful.methods.selection.tailored.proposals import family_of
from handful.methods.selection.tailored.subspace_swaps import subspace_sweeps

X, Y = load_digits(return_X_y=True)
TRAIN, TEST = (X[:900:2], Y[:900:2]), (X[1:900:2], Y[1:900:2])


def prepared(X, y):
    samples = handful.KMedoids()._prepare(X, y, None, None)
    return samples, Field(np.arange(len(X)), samples.members, samples.included)


def on_test_set(model, rows, train=TRAIN, test=TEST):
    return clone(model).fit(train[0][rows], train[1][rows]).score(*test)


def test_the_gaussian_kernel_is_scikit_learns():
    rows, columns = np.arange(7), np.arange(5, 40)
    expected = rbf_kernel(X[rows], X[columns], gamma=1 / (64 * X.var())) + 1
    np.testing.assert_allclose(Gaussian(prepared(X, Y)[0])(rows, columns), expected, rtol=1e-4)


def test_the_tree_kernel_sees_only_the_order_of_the_columns_that_matter():
    rng, rows = np.random.default_rng(0), np.arange(200)
    points = rng.normal(size=(200, 4))
    kernel, stretched = (
        TreeLike(prepared(given, points[:, 0] > 0)[0])(rows, rows)
        for given in (points, np.exp(points))
    )
    np.testing.assert_allclose(kernel, stretched, atol=0.02)
    gaps = np.abs(points[:, None] - points).reshape(-1, 4)
    by_column = [np.corrcoef(kernel.ravel(), gap)[0, 1] for gap in gaps.T]
    assert by_column[0] < -0.7 < -0.3 < min(by_column[1:])


def assert_no_swap_helps(picks, strata, loss, tolerance):
    for slot, pick in enumerate(picks):
        for row in np.setdiff1d(np.flatnonzero(strata == strata[pick]), picks):
            assert (
                loss(np.where(np.arange(len(picks)) == slot, row, picks)) > loss(picks) - tolerance
            )


@pytest.mark.parametrize("is_number", [False, True])
@pytest.mark.parametrize("kind", [Gaussian, Linear])
def test_kernel_swaps_end_where_refitting_finds_no_better_swap(kind, is_number, monkeypatch):
    monkeypatch.setattr(kernel_swaps, "_BLOCK", 2)  # So that a class spans several blocks.
    monkeypatch.setattr(kernel_swaps, "_CHECKED", 99)
    points, y = make_friedman1(60, 5, random_state=0)
    samples, field = prepared(
        points, y if is_number else np.digitize(y, np.quantile(y, [0.3, 0.6]))
    )
    everything, weights = np.arange(60), np.random.default_rng(0).uniform(0.5, 2, 60)
    kernel = kind(samples)
    K = kernel(everything, everything).astype(float)
    ours = kernel_swaps.SquaredLoss(y) if is_number else kernel_swaps.ClassLoss(samples.y, 30)
    targets = ((y - y.mean()) / y.std())[:, None] if is_number else np.eye(3)[samples.y] - 1 / 3

    def loss(picks):
        scores = K[:, picks] @ np.linalg.solve(
            K[np.ix_(picks, picks)] + 0.1 * np.eye(9), targets[picks]
        )
        if is_number:
            return weights @ (scores - targets)[:, 0] ** 2
        return -weights @ np.sqrt(softmax(ours._beta * scores, axis=1)[everything, samples.y])

    start = np.concatenate([rows[: 9 // len(samples.members)] for rows in samples.members])
    search = kernel_swaps.KernelSwaps(
        kernel, 0.1, ours, weights, samples.y, field, 99, 99, samples.rng
    )
    *_, picks = search.sweeps(start)
    assert loss(picks) < loss(start) - 1
    assert_no_swap_helps(picks, samples.y, loss, 1e-3)


def test_the_second_order_price_finds_nearly_the_best_candidate():
    rng, y, found = np.random.default_rng(0), np.arange(300) % 3, []
    loss, rows, weights = kernel_swaps.ClassLoss(y, 30), np.arange(300), np.ones(300)
    loss._beta = 4.0
    for _ in range(20):
        scores, cov, steps = (
            rng.normal(0, 0.3, (3, 300)),
            rng.normal(0, 0.3, (80, 300)),
            rng.normal(0, 0.3, (80, 3)),
        )
        whole = kernel_swaps.Covariances(cov + cov[:1], np.ones((len(cov), 1)), cov[:1])
        after = softmax(4 * (scores + steps[:, :, None] * cov[:, None, :]), axis=1)
        exact = np.sqrt(after[:, y, rows]).sum(axis=1)
        found.append(
            (exact > exact[loss.best(scores, whole, steps, rows, weights, np.array([0]))]).sum()
        )
    assert np.mean(found) < 1  # Of 80 candidates, so many were better.


def test_subspace_swaps_end_where_least_squares_finds_no_better_swap():
    rows = np.flatnonzero(np.isin(Y, [3, 8, 9]))[:75]
    samples, field = prepared(X[rows], Y[rows])
    points, y = X[rows] / np.linalg.norm(X[rows], axis=1, keepdims=True), samples.y

    def loss(picks):
        spans = [points[picks[y[picks] == c]].T for c in range(3)]
        left = np.array(
            [((points.T - s @ np.linalg.pinv(s) @ points.T) ** 2).sum(0) for s in spans]
        )
        p, q = left[y, range(75)], np.where(np.arange(3)[:, None] == y, np.inf, left).min(axis=0)
        return np.tanh(4 * (p - q) / (p + q)).sum()

    start = np.concatenate([members[:2] for members in samples.members])
    *_, picks = subspace_sweeps(samples, field, start, [8] * 6, np.ones(75), 99)
    assert loss(picks) < loss(start) - 5
    assert_no_swap_helps(picks, y, loss, 0.01)


@pytest.mark.parametrize("name", [name for name in MODELS if not is_network(name)])
def test_every_named_model_learns_more_from_its_picks_than_from_random_ones(name):
    model = Learner.of(name, np.arange(10), 0).estimator
    selector = TailoredSelector(name, 3, n_fits=0).fit(*TRAIN)
    draws = (handful.RandomSelector(3, seed).fit(*TRAIN).indices_ for seed in range(3))
    random = np.mean([on_test_set(model, rows) for rows in draws])
    assert on_test_set(model, selector.indices_) > max(0.6, random + 0.04)
    assert selector.scores_[selector.winner_] == max(selector.scores_.values())


@pytest.mark.parametrize("name", [name for name, model in MODELS.items() if model.regressor])
def test_a_numeric_target_in_any_unit(name):
    leads = []
    for seed in range(3):
        points, y = make_friedman1(800, 5, random_state=seed)
        points, y = StandardScaler().fit_transform(points), 1e5 * y + 1e7
        train, test = (points[::2], y[::2]), (points[1::2], y[1::2])
        score = partial(on_test_set, Learner.of(name, None, 0).estimator, train=train, test=test)
        picks = TailoredSelector(name, 30, n_fits=0).fit(*train).indices_
        assert len(set(picks)) == 30
        leads.append(score(picks) - np.mean([score(np.arange(30) + 30 * i) for i in range(5)]))
    assert np.mean(leads) > 0.02


def test_the_recorded_score_is_the_models_own_and_polishing_raises_it():
    model = GaussianNB(var_smoothing=0.01)
    selector = TailoredSelector(model, 3).fit(*TRAIN)
    assert selector.scores_["polished"] == pytest.approx(
        on_test_set(model, selector.indices_, test=TRAIN)
    )
    assert selector.scores_["polished"] > selector.scores_[selector.winner_]
    assert not hasattr(model, "classes_")


class Counting(ClassifierMixin, BaseEstimator):
    """Has neither probabilities nor a decision function."""

    n_fits = 0

    def fit(self, X, y):
        Counting.n_fits += 1
        self.model_, self.classes_ = KNeighborsClassifier(1).fit(X, y), np.unique(y)
        return self

    def predict(self, X):
        return self.model_.predict(X)


@pytest.mark.parametrize("wrapper", [TailoredSelector, RMHC])
def test_the_effort_is_counted_in_fits_and_is_the_same_for_the_rival(wrapper):
    Counting.n_fits = 0
    assert wrapper(Counting(), 2).fit(*TRAIN).n_fits_ == Counting.n_fits == 50


def test_rmhc_climbs():
    start, end = (RMHC("nn", 1, n_fits=n).fit(*TRAIN).indices_ for n in (1, 100))
    model = handful.NearestNeighbour()
    assert on_test_set(model, end) > on_test_set(model, start) + 0.1


def test_it_tries_only_what_suits_the_model_and_the_budget():
    def tried(model, budget, **options):
        return set(TailoredSelector(model, budget, n_fits=0, **options).fit(*TRAIN).scores_)

    assert tried("nn", 2) == {"k-medoids", "margin"}
    assert tried("ns", 2) == {"k-medoids", "margin", "subspace", "subspace from margin"}
    assert tried("svm", 0.5) == {"k-medoids", "growth"}
    assert tried("svm", 2, proposals=["tree kernel"]) == {"k-medoids", "tree kernel"}


@pytest.mark.parametrize(
    ("model", "family"),
    [
        (LinearSVC(), "linear"),
        (SVC(kernel="linear"), "linear"),
        (make_pipeline(StandardScaler(), SVC()), "kernel"),
        (GridSearchCV(RandomForestClassifier(), {}), "trees"),
        (GaussianNB(), "other"),
    ],
)
def test_families(model, family):
    assert family_of(model) == family


def test_a_pipelines_scaling_is_seen_by_the_searches():
    points, y = load_wine(return_X_y=True)  # One column is a thousand times the others.
    scaled = FunctionTransformer(StandardScaler().fit(points).transform)
    selector = TailoredSelector(make_pipeline(scaled, SVC(C=10)), 1).fit(points, y)
    assert min(selector.scores_["margin"], selector.scores_["kernel"]) > 0.95


def test_a_model_that_refuses_a_third_of_the_budget():
    selector = TailoredSelector(KNeighborsClassifier(150), 20).fit(*TRAIN)
    assert len(selector.indices_) == np.bincount(TRAIN[1]).clip(max=20).sum()


@pytest.fixture(scope="module")
def lopsided():
    points, y = make_blobs([1900, 100], 4, centers=[[0] * 4, [1] * 4], random_state=0)
    return (points[::2], y[::2]), (points[1::2], y[1::2])


@pytest.mark.parametrize("budget", [0.04, 0.3], ids=["swaps", "growth"])
def test_balanced_scoring_serves_the_small_class(lopsided, budget):
    (points, y), (unseen, truth) = lopsided
    found = {}
    for scoring in ("accuracy", "balanced_accuracy"):
        picks = TailoredSelector("logistic", budget, scoring, n_fits=0).fit(points, y).indices_
        predicted = LogisticRegression().fit(points[picks], y[picks]).predict(unseen)
        found[scoring] = balanced_accuracy_score(truth, predicted)
    assert found["balanced_accuracy"] > found["accuracy"] + 0.05


def test_a_scorer_and_a_model_see_the_callers_labels(lopsided):
    (points, y), _ = lopsided
    order = np.argsort(-y)  # The rare class comes first, so its code would be 0.
    points, y = points[order], y[order]
    selector = TailoredSelector("logistic", 5, "recall", n_fits=20).fit(points, y)
    predicted = (
        LogisticRegression().fit(points[selector.indices_], y[selector.indices_]).predict(points)
    )
    assert selector.scores_["polished"] == pytest.approx(recall_score(y, predicted))
    weighted = LogisticRegression(class_weight={"rare": 3, "common": 1})
    assert (
        len(
            TailoredSelector(weighted, 2, n_fits=0)
            .fit(points, np.where(y, "rare", "common"))
            .indices_
        )
        == 4
    )


@pytest.mark.parametrize("model", ["logistic", "forest"])
def test_growth_leaves_wrong_labels_alone_even_without_the_screen(model):
    points, y = make_blobs(600, 5, centers=3, cluster_std=2, random_state=0)
    is_wrong = np.arange(600) % 8 == 0
    samples, field = prepared(points, (y + is_wrong) % 3)
    picks = grow(samples, field, np.array([80, 70, 60]), Objective(samples, model, None, 0))
    assert np.bincount(samples.y[np.unique(picks)]).tolist() == [80, 70, 60]
    assert is_wrong[picks].mean() < 0.05  # The data has 0.125.


def test_budgets_that_share_work_give_the_picks_of_separate_fits():
    selector = TailoredSelector("logistic", n_fits=20)
    refit = selector.refitter(*TRAIN)
    for budget in (4, 2):
        selector.set_params(budget=budget)
        assert refit().indices_.tolist() == clone(selector).fit(*TRAIN).indices_.tolist()


@pytest.mark.parametrize("budget", [10, 0.5])
def test_memory_is_linear(budget):
    points, y = make_blobs(30_000, 4, centers=2, cluster_std=4, random_state=0)
    tracemalloc.start()
    TailoredSelector("logistic", budget, n_fits=0, screen_threshold=None).fit(points, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 150e6  # One class's distances would take 1.8 GB.


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"model": "forrest"}, "The names are nn"),
        ({"model": SVC}, "an instance"),
        ({"model": StandardScaler()}, "classifier or regressor"),
        ({"scoring": "acuracy"}, "scoring must be"),
        ({"proposals": ["kernal"]}, "proposals must be"),
    ],
)
def test_a_mistake_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        TailoredSelector(**options).fit(*TRAIN)


def test_the_model_says_what_whole_numbers_mean():
    points, y = load_diabetes(return_X_y=True)
    assert len(TailoredSelector(Ridge(), 5, n_fits=0).fit(points, y // 100).indices_) == 5
    assert len(TailoredSelector("logistic", 5, n_fits=0).fit(points, y // 100).indices_) == 20
    with pytest.raises(handful.NotApplicableError, match="src needs classes"):
        TailoredSelector("src", 5).fit(points, y)
