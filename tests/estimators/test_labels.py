import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from scipy.special import expit
from sklearn.datasets import load_digits, make_blobs, make_circles, make_friedman1
from sklearn.metrics import average_precision_score, f1_score

from handful.methods.quality import labels
from handful.methods.quality.detectors import ConfidentLearning, is_confidently_other
from handful.methods.quality.kernel_ridge import LeaveOneOutRidge
from handful.methods.quality.labels import doubt_labels, worth_reviewing
from handful.methods.quality.opinions import Opinions
from handful.methods.quality.values import doubt_values

DIGITS, TRUTH = load_digits(return_X_y=True)


def flipped(truth, is_wrong, seed=0):
    n_classes = truth.max() + 1
    steps = np.random.default_rng(seed).integers(1, n_classes, len(truth))
    return (truth + is_wrong * steps) % n_classes


def listed(X, y):
    return worth_reviewing(expit(doubt_labels(X, y).log_odds))


def test_the_ridge_predicts_as_refitting_without_each_sample_does(monkeypatch):
    monkeypatch.setattr("handful.methods.quality.kernel_ridge._RIDGES", [0.3])
    rng, rows = np.random.default_rng(0), np.arange(40)
    X, Y = rng.normal(size=(40, 6)), rng.normal(size=(40, 2))
    kernel = np.exp(-cdist(X, X, "sqeuclidean") / cdist(X, X, "sqeuclidean").mean())
    found, mean = LeaveOneOutRidge(X, sparse.csr_array(Y), rows)(rows), Y.mean(axis=0)
    for row in rows:
        rest = rows != row
        weights = np.linalg.solve(kernel[rest][:, rest] + 0.3 * np.eye(39), Y[rest] - mean)
        np.testing.assert_allclose(found[row], mean + kernel[row, rest] @ weights, atol=1e-5)


def test_the_nearest_of_each_class_are_those_of_brute_force():
    X, y = DIGITS[:200], TRUTH[:200]
    distances = cdist(X, X) + np.diag(np.full(200, np.inf))
    gaps = np.column_stack([np.sort(distances[:, y == c])[:, :3].mean(axis=1) for c in range(10)])
    found = Opinions(X, y)(np.arange(200))[..., 1]
    np.testing.assert_array_equal(
        np.argsort(-found, kind="stable"), np.argsort(gaps, kind="stable")
    )


@pytest.mark.parametrize("fitted_scores", [300_000, 10], ids=["all rows", "a part"])
def test_probabilities_add_up_to_the_errors_and_suggestions_are_right(monkeypatch, fitted_scores):
    monkeypatch.setattr(labels, "_FITTED_SCORES", fitted_scores)
    is_wrong = np.random.default_rng(0).random(len(TRUTH)) < 0.15
    doubts = doubt_labels(DIGITS, flipped(TRUTH, is_wrong))
    assert expit(doubts.log_odds).sum() == pytest.approx(is_wrong.sum(), rel=0.07)
    assert f1_score(is_wrong, worth_reviewing(expit(doubts.log_odds))) > 0.95
    assert np.mean(doubts.suggested[is_wrong] == TRUTH[is_wrong]) > 0.95


def test_errors_that_all_go_to_one_other_class_are_found():
    is_wrong = np.random.default_rng(0).random(len(TRUTH)) < 0.2
    assert f1_score(is_wrong, listed(DIGITS, (TRUTH + is_wrong) % 10)) > 0.93


def test_a_careless_batch_from_one_writer_is_found():
    is_wrong = np.arange(len(TRUTH)) < 100
    assert f1_score(is_wrong, listed(DIGITS, flipped(TRUTH, is_wrong))) > 0.85


def test_classes_with_one_mean_are_told_apart():
    X, truth = make_circles(1000, noise=0.05, factor=0.5, random_state=0)
    is_wrong = np.arange(1000) < 50
    assert f1_score(is_wrong, listed(X, truth ^ is_wrong)) > 0.95


def test_overlap_is_no_error_even_for_a_rare_class():
    rng, y = np.random.default_rng(0), (np.arange(2000) < 100).astype(int)
    assert listed(rng.normal(size=(2000, 4)) + y[:, None], y).sum() <= 3


@pytest.mark.parametrize(("n_samples", "n_features", "n_classes"), [(200, 10, 2), (36, 144, 3)])
def test_labels_that_nothing_predicts_are_not_judged(n_samples, n_features, n_classes):
    X = np.random.default_rng(0).random((n_samples, n_features))
    assert np.isneginf(doubt_labels(X, np.arange(n_samples) % n_classes).log_odds).all()


def test_many_small_classes_in_many_dimensions():
    rng, truth = np.random.default_rng(0), np.arange(1200) % 60
    means = np.pad(1.5 * rng.normal(size=(60, 6)), ((0, 0), (0, 94)))
    X, is_wrong = means[truth] + rng.normal(size=(1200, 100)), rng.random(1200) < 0.1
    y = (truth + is_wrong * rng.integers(1, 60, 1200)) % 60
    assert average_precision_score(is_wrong, doubt_labels(X, y).log_odds) > 0.81


def test_a_class_of_a_few_is_taken_on_trust():
    X, y = make_blobs(200, 4, centers=2, random_state=0)
    y[:3] = 2
    assert not listed(X, y).any()


def test_swapped_and_mistyped_values_are_found():
    X, truth = make_friedman1(600, 5, noise=0.3, random_state=0)
    values = truth.copy()
    values[:30], values[30:35] = truth[100:130], 10 * truth[30:35]
    odds, predicted = doubt_values(X, values)
    assert average_precision_score(np.abs(values - truth) > 2, odds) > 0.85
    assert np.abs(predicted - truth)[30:35].max() < 4
    assert worth_reviewing(expit(doubt_values(X, truth)[0])).mean() < 0.02


def test_confident_learning_counts_by_each_classs_own_threshold():
    beliefs = np.array([[0.9, 0.1], [0.9, 0.1], [0.3, 0.7], [0.6, 0.4], [0.8, 0.2], [0.1, 0.9]])
    found = is_confidently_other(beliefs, np.array([0, 0, 0, 1, 1, 1]))  # Thresholds 0.7 and 0.5.
    assert np.flatnonzero(found).tolist() == [2, 4]
    is_wrong = np.arange(400) % 10 == 3
    detector = ConfidentLearning().fit(DIGITS[:400] / 16, flipped(TRUTH[:400], is_wrong))
    assert average_precision_score(is_wrong, detector.outlier_scores_) > 0.8
