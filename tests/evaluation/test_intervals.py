import numpy as np
import pytest
from scipy import stats

from handful.evaluation.intervals import difference, proportion, ratio


def coverage(found, truth):
    return np.mean([one.low <= truth <= one.high for one in found])


@pytest.mark.parametrize("is_balanced", [False, True])
def test_intervals_cover_the_truth_and_are_not_needlessly_wide(is_balanced):
    rng, recalls, sizes = np.random.default_rng(0), np.array([0.95, 0.6]), np.array([130, 20])
    classes, shares = np.repeat([0, 1], sizes), np.ones(2) / 2 if is_balanced else sizes / 150
    error = np.sqrt((shares**2 * recalls * (1 - recalls) / sizes).sum())
    draws, weights = rng.random((500, 150)) < recalls[classes], (shares / sizes)[classes]
    found = [proportion(weights * draw, weights, np.arange(150)) for draw in draws]
    assert coverage(found, shares @ recalls) >= 0.93
    assert np.mean([one.high - one.low for one in found]) < 1.5 * 2 * 1.96 * error


@pytest.mark.parametrize("n_right", [0, 1400, 1990, 2000])
def test_independent_samples_give_wilsons_interval(n_right):
    found = proportion(1.0 * (np.arange(2000) < n_right), np.ones(2000), np.arange(2000))
    expected = stats.binomtest(n_right, 2000).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-4)


def test_a_group_counts_as_one_draw():
    rng, groups = np.random.default_rng(0), np.arange(600) // 20
    draws = (rng.random((300, 30)) < 0.7)[:, groups].astype(float)
    assert coverage([proportion(draw, np.ones(600), groups) for draw in draws], 0.7) >= 0.93


def test_the_interval_of_r2_covers_the_truth():
    signal, noise = np.random.default_rng(0).normal(size=(2, 400, 300))
    spreads = np.square((y := 2 * signal + noise) - y.mean(axis=1, keepdims=True))
    found = [ratio(s - e**2, s, np.arange(300)) for s, e in zip(spreads, noise, strict=True)]
    assert 0.92 <= coverage(found, 0.8) <= 0.98


def test_seeing_no_difference_in_few_samples_is_no_proof():
    few, many = (difference(np.zeros(n), np.ones(n), np.arange(n)) for n in (40, 4000))
    assert few.low < -0.04 < -0.001 < many.low < 0
