"""Deep learning's selectors, against their definitions written out plainly."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.datasets import load_digits, make_blobs
from sklearn.linear_model import LogisticRegression

import handful


@pytest.mark.parametrize("seed", range(3))
def test_maxherding_is_the_plain_greedy_search(seed):
    X = np.random.default_rng(seed).normal(size=(80, 4))
    units = X / np.linalg.norm(X, axis=1, keepdims=True)
    likeness, picks = np.exp(-cdist(units, units, "sqeuclidean")), []
    for _ in range(12):
        picks.append(max(range(80), key=lambda row: likeness[[*picks, row]].max(axis=0).sum()))
    assert handful.MaxHerding(12).fit(X).indices_.tolist() == picks


def test_typiclust_takes_the_densest_of_each_cluster_largest_first():
    X, y = make_blobs([90, 30, 9], centers=[[0, 0], [50, 0], [0, 50]], random_state=0)
    expected = []
    for rows, k in zip((np.flatnonzero(y == c) for c in range(3)), (20, 15, 4), strict=True):
        squares = np.sort(cdist(X[rows], X[rows], "sqeuclidean"), axis=1)
        expected.append(rows[squares[:, 1 : k + 1].mean(axis=1).argmin()])
    assert handful.TypiClust(3).fit(X).indices_.tolist() == expected


def test_moderate_keeps_the_middle_band():
    X = np.random.default_rng(0).exponential(size=(101, 3))
    order = np.argsort(np.linalg.norm(X - np.median(X, axis=0), axis=1))
    assert set(handful.Moderate(11).fit(X).indices_) == set(order[45:56])


def test_el2n_keeps_each_classs_largest_errors():
    X, y = load_digits(n_class=3, return_X_y=True)
    proxy = LogisticRegression(C=1e-3)
    errors = np.linalg.norm(proxy.fit(X, y).predict_proba(X) - np.eye(3)[y], axis=1)
    selector = handful.EL2N(4, proxy).fit(X, y)
    np.testing.assert_allclose(selector.scores_, errors, atol=1e-6)
    hardest = [np.argsort(-errors * (y == c))[:4] for c in range(3)]
    np.testing.assert_array_equal(selector.indices_, np.concatenate(hardest))


class FirstColumn(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        return self

    def predict_proba(self, X):
        return np.column_stack([1 - X[:, 0], X[:, 0]])


def test_ccs_drops_the_hardest_and_hands_on_what_a_small_band_cannot_take():
    bands = [(0, 0.09, 50), (0.11, 0.19, 2), (0.21, 0.3, 18), (0.8, 0.9, 30)]
    errors = np.concatenate([np.linspace(*band) for band in bands])
    X, y = np.append(errors, 1)[:, None], [0] * 100 + [1]
    picks = handful.CCS(12, FirstColumn(), n_strata=3).fit(X, y).indices_[:-1]
    assert np.histogram(errors[picks], [0, 0.1, 0.2, 0.31, 1])[0].tolist() == [5, 2, 5, 0]


@pytest.mark.parametrize("selector", [handful.EL2N, handful.CCS])
def test_errors_need_labels_and_probabilities(selector):
    with pytest.raises(ValueError, match="requires y"):
        selector().fit(np.eye(4))
    with pytest.raises(ValueError, match="predict_proba"):
        selector(proxy=handful.NearestNeighbour()).fit(np.eye(4), [0, 0, 1, 1])
