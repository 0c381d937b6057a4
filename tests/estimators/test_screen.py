import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import expit
from sklearn.datasets import load_digits
from sklearn.preprocessing import StandardScaler

from handful import DSMRS, KMedoids, MarginSelector, RandomSelector, Screened
from handful.datasets.readers.bundled import photo_film
from handful.methods.selection.margin.swaps import MarginSearch

DIGITS, LABELS = load_digits(return_X_y=True)


def rejected(X, y=None):
    return Screened(RandomSelector(1)).fit(X, y).rejected_


@pytest.mark.parametrize("selector", [DSMRS(5), MarginSelector(5), Screened(KMedoids(5))], ids=repr)
def test_blank_rows_under_different_labels_are_conflicting_duplicates(selector):
    X = DIGITS[:300].copy()
    X[:12] = 0
    selector.fit(X, LABELS[:300])
    assert {selector.rejected_[row] for row in range(12)} == {"conflicting duplicate"}


def test_copies_keep_the_label_that_over_two_thirds_hold():
    X, y = DIGITS[:300].copy(), LABELS[:300].copy()
    X[:4], y[:4] = DIGITS[LABELS == 0].mean(axis=0), 0
    y[3] += 1
    assert set(rejected(X, y)) & {0, 1, 2, 3} == {3}


@pytest.mark.parametrize("size", [8, 18])
def test_a_small_true_group_is_kept(size):
    X = np.vstack([DIGITS[LABELS == 7][:size], DIGITS[LABELS == 1], DIGITS[LABELS == 0]])
    y = np.arange(len(X)) < size + (LABELS == 1).sum()
    assert sum(row < size for row in rejected(X, y)) <= size / 4


def test_noisy_binary_data_keeps_every_class():
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(600, 3))
    y = X[:, 0] ^ (rng.random(600) < 0.4)
    assert np.bincount(y[DSMRS(3).fit(X, y).indices_]).tolist() == [3, 3]
    assert len(rejected(X, y)) <= 300


def test_little_of_clean_data_is_rejected():
    assert len(rejected(DIGITS, LABELS)) < 0.02 * len(DIGITS)


def test_wrong_labels_and_noise_are_rejected_with_their_reasons():
    rng, X, y = np.random.default_rng(0), DIGITS.copy(), LABELS.copy()
    wrong, noise, _ = np.split(rng.permutation(len(y)), [100, 150])
    y[wrong] = (y[wrong] + rng.integers(1, 10, 100)) % 10
    X[noise] = rng.uniform(0, 16, (50, 64))
    reasons = rejected(X, y)
    assert sum(reasons.get(row) == "fits another class" for row in wrong) >= 85
    assert set(noise) <= set(reasons)


def test_a_heap_of_noise_is_no_true_group_even_without_labels():
    X = DIGITS.copy()
    X[:100] = np.random.default_rng(0).uniform(0, 16, (100, 64))
    screened = Screened(RandomSelector(1)).fit(X)
    suspects = np.flatnonzero(screened.outlier_scores_[:100] > 3)
    assert len(suspects) > 50
    assert set(suspects) <= set(screened.rejected_)


def test_rare_categories_and_a_small_far_subgroup_stay():
    rng, y = np.random.default_rng(0), np.arange(1008) % 2
    X = rng.normal(size=(1008, 6)) + 2 * y[:, None]
    X[1000:], y[1000:] = X[:16:2] - 6, 0
    categories = np.eye(4)[np.where(np.arange(1008) < 36, np.arange(1008) % 3 + 1, 0)]
    rows = set(rejected(StandardScaler().fit_transform(np.hstack([X, categories])), y))
    assert rows.isdisjoint([*range(36), *range(1000, 1008)])


def test_many_gross_outliers_do_not_hide_each_other():
    rng, y = np.random.default_rng(0), np.arange(600) % 2
    X = rng.normal(size=(600, 8)) + 3 * y[:, None]
    X[:120] = rng.uniform(-40, 40, (120, 8))
    assert set(rejected(X, y)) == set(range(120))


def test_a_row_that_breaks_its_classs_pattern_is_rejected_though_it_is_not_far():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 2)) @ rng.normal(size=(2, 12)) + rng.normal(0, 0.05, (400, 12))
    X[0] = rng.normal(size=12)
    assert rejected(X)[0] == "far from its class"


def test_far_rows_score_high_even_where_they_code_each_other():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(600, 40))
    X[:40, 0] += 14
    assert Screened(RandomSelector(1)).fit(X).outlier_scores_[:40].min() > 3


def test_a_far_frame_that_is_held_still_is_kept():
    X = np.random.default_rng(0).normal(size=(300, 10))
    X[0], X[1:6] = X[0] - 9, X[1] + 9
    assert set(rejected(X)) == {0}


def test_speckled_images_are_noisy():
    X = np.kron(DIGITS[:900].reshape(-1, 8, 8), np.ones((2, 2))).reshape(900, -1)
    X = (
        X
        + np.random.default_rng(0).normal(size=X.shape)
        * np.where(np.arange(900) < 200, 2, 0.3)[:, None]
    )
    reasons = rejected(X, LABELS[:900])
    assert sum(reasons.get(row) == "noisy" for row in range(200)) > 180


def test_a_heap_of_foreign_samples_under_all_labels_is_rejected():
    rng, X = np.random.default_rng(0), DIGITS[:1200].copy()
    X[:200] = DIGITS.mean(axis=0)[::-1] + rng.normal(size=(200, 3)) @ rng.normal(size=(3, 64))
    reasons = rejected(X, LABELS[:1200])
    assert sum(reasons.get(row) == "among outliers" for row in range(200)) > 180


def test_only_a_class_with_plenty_passes_over_its_doubtful_samples():
    X = np.random.default_rng(0).normal(size=(500, 60))
    X[:25] *= 1.28
    few, many = (DSMRS(budget, kernel="linear").fit(X) for budget in (40, 60))
    assert few.outlier_scores_[few.indices_].max() <= 2 < many.outlier_scores_[many.indices_].max()


def test_a_burst_draws_no_pick_to_itself():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 60))
    X[:15] = X[0] + 0.02 * rng.normal(size=(15, 60))
    with_burst, without = (DSMRS(3).fit(rows).indices_ for rows in (X, X[np.r_[0, 15:200]]))
    np.testing.assert_array_equal(with_burst, np.r_[0, 15:200][without])


def test_a_films_short_shots_survive():
    film = photo_film()
    lost = np.bincount(film.y[list(rejected(film.samples.reshape(len(film), -1)))], minlength=6)
    assert (lost <= np.bincount(film.y) / 4).all()


def test_a_share_refers_to_the_class_before_screening():
    X = DIGITS[:200].copy()
    X[:30] = np.random.default_rng(0).uniform(0, 16, (30, 64))
    selector = Screened(RandomSelector(0.5)).fit(X)
    assert selector.rejected_
    assert len(selector.indices_) == 100


def margin_loss(X, y, picks):
    distances, is_own = cdist(X, X[picks], "sqeuclidean"), y[:, None] == y[picks]
    p, q = (distances.min(axis=1, where=kind, initial=np.inf) for kind in (is_own, ~is_own))
    return expit(16 * (p - q) / (p + q)).sum()


@pytest.mark.parametrize("counts", [(1, 1, 1), (1, 3, 4)])
def test_the_margin_search_makes_the_swaps_that_brute_force_would(counts):
    rng, y = np.random.default_rng(0), np.arange(90) % 3
    X = rng.normal(size=(90, 4)) + np.eye(4)[y]
    picks = np.concatenate([np.flatnonzero(y == c)[:count] for c, count in enumerate(counts)])
    search = MarginSearch(X, y, picks, 16)
    assert search.sweep(np.arange(90)) > 0
    for candidate in range(90):
        if candidate not in picks:
            swapped = [
                np.where(picks == pick, candidate, picks)
                for pick in picks[y[picks] == y[candidate]]
            ]
            picks = min([picks, *swapped], key=lambda option: margin_loss(X, y, option))
    np.testing.assert_array_equal(search.picks, picks)


def test_margin_selection_needs_memory_linear_in_the_samples():
    rng, y = np.random.default_rng(0), np.arange(20_000) % 2
    X = rng.normal(size=(20_000, 4)) + 3 * y[:, None]
    MarginSelector(3).fit(X[:200], y[:200])
    tracemalloc.start()
    MarginSelector(3, n_sweeps=1).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(X) ** 2 / 20
