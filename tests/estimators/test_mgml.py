import cvxpy as cp
import numpy as np
import pytest
from scipy import optimize, stats
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.preprocessing import scale

from handful import ITML, LMNN, MGML, NCA
from handful.methods.metric.baselines import Euclidean, itml_metric, lmnn_objective
from handful.methods.metric.granules import granulate
from handful.methods.metric.mgml import margin_weights
from handful.methods.metric.pair_svm import solve_pairs, weighted_pairs

WINE = load_wine(return_X_y=True)


def test_the_svm_step_matches_cvxpy_on_the_unmerged_pairs():
    X, y = load_iris(return_X_y=True)
    X = scale(X)
    (granules,) = granulate(X, y, [6], by_radius=False)
    metric, threshold, _ = solve_pairs(weighted_pairs(X, granules, 10), 1e-8, 10**7, 0)

    z = X[granules.centres] - X[granules.members]
    z /= np.sqrt((z**2).sum(axis=1).mean())
    signs = np.where(granules.is_foreign, 1, -1)
    costs = 10 * len(X) / (2 * np.array([(signs == sign).sum() for sign in signs]))
    M, b = cp.Variable((4, 4), symmetric=True), cp.Variable()
    hinges = cp.pos(1 - cp.multiply(signs, cp.sum(cp.multiply(z @ M, z), axis=1) - b))
    cp.Problem(cp.Minimize((cp.sum_squares(M) + b**2) / 2 + costs @ hinges)).solve(cp.CLARABEL)
    np.testing.assert_allclose(metric, M.value, atol=1e-4)
    assert threshold == pytest.approx(b.value, abs=1e-4)


def test_the_weights_match_cvxpy():
    correct = np.random.default_rng(0).random((200, 4)) < [0.9, 0.5, 0.8, 0.85]
    w = cp.Variable(4, nonneg=True)
    cost = cp.sum_squares(1 - (2 * correct - 1) @ w) / 200 + 0.1 * cp.sum_squares(w)
    cp.Problem(cp.Minimize(cost), [cp.sum(w) == 1]).solve(cp.CLARABEL)
    np.testing.assert_allclose(margin_weights(correct), w.value, atol=1e-4)


@pytest.mark.parametrize("weighting", ["leave_one_out", "out_of_fold", "equal"])
def test_metrics_are_valid_and_raise_the_margin(weighting):
    model = MGML(weighting=weighting).fit(*WINE)
    np.testing.assert_allclose(model.metrics_, model.metrics_.transpose(0, 2, 1), atol=1e-12)
    np.testing.assert_allclose(np.trace(model.metrics_, axis1=1, axis2=2), 13)
    assert np.linalg.eigvalsh(model.metrics_).min() > -1e-10
    assert model.weights_.min() >= 0
    assert model.weights_.sum() == pytest.approx(1)
    assert (model.margins_[:, 1] > model.margins_[:, 0]).all()


def test_transform_applies_the_weighted_mean_metric():
    model, X = MGML().fit(*WINE), scale(WINE[0])
    expected = cdist(X, X, "mahalanobis", VI=np.tensordot(model.weights_, model.metrics_, 1))
    np.testing.assert_allclose(cdist(*[model.transform(WINE[0])] * 2), expected, atol=1e-8)


def test_shifting_scaling_and_rotating_the_data():
    X, y, rotation = scale(WINE[0]), WINE[1], stats.ortho_group.rvs(13, random_state=0)
    model = MGML([6], standardise=False, tol=1e-7, max_iter=10**6)
    metric = model.fit(X, y).metrics_[0]
    np.testing.assert_allclose(model.fit(5 * X + 3, y).metrics_[0], metric, atol=1e-4)
    rotated = model.fit(X @ rotation, y).metrics_[0]
    np.testing.assert_allclose(rotated, rotation.T @ metric @ rotation, atol=1e-4)


def one_useful_feature():
    X, y = np.random.default_rng(0).normal(size=(3300, 10)), np.arange(3300) % 2
    X[:, 0] += 4 * y
    return X[:300], y[:300], X[300:], y[300:]


@pytest.mark.parametrize(
    "learner", [MGML(), MGML(granules="radius"), NCA(), LMNN(), ITML()], ids=repr
)
def test_the_useful_feature_is_found(learner):
    X, y, *test = one_useful_feature()
    assert learner.fit(X, y).score(*test) > Euclidean().fit(X, y).score(*test) + 0.02


def test_the_useful_feature_takes_most_of_the_trace():
    assert MGML([10], shrinkage=0).fit(*one_useful_feature()[:2]).metrics_[0, 0, 0] > 8


def test_radius_granules_hold_k_members_on_average():
    (granules,) = granulate(scale(WINE[0]), WINE[1], [6], by_radius=True)
    assert len(granules.centres) == pytest.approx(6 * 178, abs=2)
    assert np.bincount(granules.centres).std() > 2


@pytest.mark.parametrize("learner", [MGML(), NCA(), LMNN(), ITML()], ids=repr)
def test_far_apart_blobs_give_a_valid_metric(learner):
    y = np.arange(60) % 2
    X = np.random.default_rng(0).normal(size=(60, 3)) + 1e4 * y[:, None]
    assert np.isfinite(learner.fit(X, y).components_).all()
    assert learner.score(X, y) == 1


def test_wide_data_works_with_the_defaults():
    X, y = load_digits(return_X_y=True)
    model = MGML().fit(X[:400], y[:400])
    assert model.transform(X).shape[1] == 40
    assert model.score(X[400:], y[400:]) > 0.85


def test_lmnn_matches_its_definition_and_finite_differences():
    rng, y = np.random.default_rng(0), np.arange(20) % 2
    X, root = rng.normal(size=(20, 3)), rng.normal(size=(3, 3))
    targets = (np.arange(20)[:, None] + [2, 4]) % 20

    def loss(flat):
        d = cdist(*[X @ flat.reshape(3, 3)] * 2, "sqeuclidean")
        pairs = [(i, j) for i in range(20) for j in targets[i]]
        return (
            sum(d[i, j] + np.maximum(1 + d[i, j] - d[i, y != y[i]], 0).sum() for i, j in pairs) / 2
        )

    value, gradient = lmnn_objective(root, X, y, targets)
    assert value == pytest.approx(loss(root))
    np.testing.assert_allclose(
        gradient, optimize.approx_fprime(root.ravel(), loss, 1e-7), rtol=1e-4
    )


def test_itml_matches_cvxpy():
    z, is_same = np.random.default_rng(0).normal(size=(12, 3)), np.arange(12) < 6
    metric, sweeps = itml_metric(z, is_same, np.array([1.0, 6.0]), 1.0, 1000)
    M, slack, start = cp.Variable((3, 3), PSD=True), cp.Variable(12), np.where(is_same, 1, 6)
    cost = cp.trace(M) - cp.log_det(M) + cp.sum(slack / start - cp.log(slack))
    excess = cp.multiply(np.where(is_same, 1, -1), cp.sum(cp.multiply(z @ M, z), axis=1) - slack)
    cp.Problem(cp.Minimize(cost), [excess <= 0]).solve(cp.CLARABEL)
    assert sweeps < 1000
    np.testing.assert_allclose(metric, M.value, atol=0.02)
