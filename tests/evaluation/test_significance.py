from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from handful.evaluation.significance import Comparison, paired_reach
from handful.experiments.reporting.ranking import Ranking
from handful.experiments.reporting.results import score_matrix

SCORES = pd.DataFrame(
    np.random.default_rng(0).random((10, 4)) + np.array([0.6, 0.3, 0, 0]), columns=[*"abcd"]
)


def tidy(scores, splits=1):
    rows = scores.stack().rename_axis(["source", "title"]).rename("accuracy").reset_index()
    return pd.concat(rows.assign(benchmark=rows.source, role="", split=n) for n in range(splits))


def test_friedman_follows_its_formula():
    ranks, (n, k) = Comparison(SCORES).mean_ranks, SCORES.shape
    statistic = 12 * n / (k * (k + 1)) * ((ranks**2).sum() - k * (k + 1) ** 2 / 4)
    assert Comparison(SCORES).friedman_p == pytest.approx(stats.chi2.sf(statistic, k - 1))
    assert ranks.index[0] == "a"


def test_holm_corrected_wilcoxon_matches_enumeration():
    signs, exact = np.array(list(product([-1, 1], repeat=10))), {}
    for rival in "bcd":
        lead = SCORES.a - SCORES[rival]
        ranks = stats.rankdata(lead.abs())
        exact[rival] = np.mean(np.abs(signs @ ranks) >= abs(np.sign(lead) @ ranks))
    floor, found = 0, Comparison(SCORES).against("a").p
    for factor, rival in zip((3, 2, 1), sorted(exact, key=exact.get), strict=True):
        floor = max(floor, min(1, factor * exact[rival]))
        assert found[rival] == pytest.approx(floor)


@pytest.mark.parametrize("methods", [2, 4, 16])
def test_the_datasets_needed_are_the_fewest_on_which_a_clean_sweep_is_significant(methods):
    def sweep(datasets):
        return Comparison(pd.DataFrame(np.outer(1 + np.arange(datasets), -np.arange(methods))))

    needed = sweep(3).datasets_needed
    assert sweep(needed).against(0).p.min() < 0.05 <= sweep(needed - 1).against(0).p.min()


def test_splits_never_count_as_datasets():
    rows = tidy(SCORES.head(3), splits=30)
    assert score_matrix(rows).shape == (3, 4)
    assert "no difference can be significant" in Ranking(rows).standing("under NN")


def test_a_loss_of_the_control_is_stated():
    rows = tidy(SCORES.assign(d=SCORES.d - 2))
    rows["role"] = np.where(rows.title == "d", "control", "")
    text = Ranking(rows).standing("under NN")
    assert "d is number 4" in text
    assert "above none, and below a, b and c" in text


@pytest.mark.parametrize("seed", range(4))
def test_wilcoxon_is_exact_on_many_datasets_with_ties(seed):
    leads = np.random.default_rng(seed).integers(-2, 5, 16)
    ranks = stats.rankdata(np.abs(leads[leads != 0]))
    signs = np.array(list(product([-1, 1], repeat=len(ranks))))
    exact = np.mean(np.abs(signs @ ranks) >= abs(np.sign(leads[leads != 0]) @ ranks))
    scores = pd.DataFrame({"a": leads / 100, "b": 0.0})
    assert Comparison(scores).against("a").p["b"] == pytest.approx(exact)


def test_five_wins_and_nine_ties_are_not_significant():
    scores = pd.DataFrame({"a": [1, 2, 3, 4, 5] + [0] * 9, "b": 0})
    assert Comparison(scores).against("a").p["b"] == 2 / 2**5


def test_one_large_loss_does_not_turn_nineteen_wins_around():
    rows = tidy(pd.DataFrame({"a": [*np.linspace(0.81, 0.82, 19), 0.1], "b": 0.8}))
    assert "above b, and below none" in Ranking(rows).standing("under NN")


def test_the_paired_interval_is_students_if_the_splits_share_nothing():
    leads = np.random.default_rng(0).normal(size=5)
    low, high = stats.ttest_1samp(leads, 0).confidence_interval()
    assert paired_reach(leads.var(ddof=1), 5, 0) == pytest.approx((high - low) / 2)


def test_the_paired_interval_holds_where_students_does_not():
    """Two methods are alike in the population; ten splits then draw on one sample of it."""
    rng = np.random.default_rng(0)
    by_sample = rng.normal(size=(2000, 1, 100))
    leads = rng.permuted(by_sample.repeat(10, axis=1), axis=2)[..., :30].mean(axis=2)
    mean, variance = np.abs(leads.mean(axis=1)), leads.var(axis=1, ddof=1)
    assert np.mean(mean < paired_reach(variance, 10, 30 / 70)) == pytest.approx(0.95, abs=0.02)
    assert np.mean(mean < paired_reach(variance, 10, 0)) < 0.7
