import numpy as np
import pytest
from sklearn.datasets import load_digits, make_blobs

from handful.core.graph import neighbour_graph
from handful.core.neighbours import nearest_others
from handful.methods.quality.copies import find_copies
from handful.methods.quality.detectors import CopyDetector


def groups_of(X, y=None):
    return find_copies(np.asarray(X, float), np.zeros(len(X), int) if y is None else y).groups


def in_a_group(X, y=None):
    groups = groups_of(X, y)
    return np.bincount(groups)[groups] > 1


@pytest.mark.parametrize("size", [2, 6, 40])
@pytest.mark.parametrize("jitter", [0, 0.01])
def test_bursts_of_any_size_are_groups(size, jitter):
    rng, owners = np.random.default_rng(0), np.arange(30 * size) // size
    X = rng.normal(size=(30, 10))[owners] + jitter * rng.normal(size=(len(owners), 10))
    np.testing.assert_array_equal(groups_of(X), size * owners)


def test_a_few_near_copies_among_many_are_found_and_nothing_else():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 30))
    X[-5:] = X[:5] + 0.2 * rng.normal(size=(5, 30))
    assert np.flatnonzero(in_a_group(X)).tolist() == [*range(5), *range(995, 1000)]
    assert np.count_nonzero(CopyDetector().fit(X, np.zeros(1000)).outlier_scores_ > 0.9) == 10


@pytest.mark.parametrize("n_features", [1, 2, 3, 5, 10, 30, 300])
def test_independent_samples_are_no_copies_in_any_dimension(n_features):
    assert not in_a_group(np.random.default_rng(0).normal(size=(1500, n_features)).round(2)).any()


def test_steps_along_a_curve_are_no_copies():
    angles = np.linspace(0, 2 * np.pi, 72, endpoint=False)
    curves = np.random.default_rng(0).normal(size=(20, 3, 100))
    X = np.vstack([np.c_[np.cos(angles), np.sin(angles), np.ones(72)] @ axes for axes in curves])
    assert not in_a_group(X).any()


def test_a_tight_class_or_one_of_a_few_clusters_is_no_group():
    assert not in_a_group(*make_blobs(300, 20, centers=30, random_state=0)).any()
    assert not in_a_group(make_blobs(45, 20, centers=3, random_state=0)[0]).any()


def test_a_remote_subgroup_is_no_group():
    X = np.random.default_rng(0).normal(size=(1000, 8)) - 9 * (np.arange(1000) < 8)[:, None]
    assert not in_a_group(X).any()


def test_a_rare_category_is_no_group():
    X = np.random.default_rng(0).normal(size=(500, 9))
    X[:, 0] = 30 * (np.arange(500) < 6)
    assert not in_a_group(X).any()


@pytest.mark.parametrize(("n_values", "n_features"), [(2, 1), (2, 6), (5, 4), (30, 2), (500, 1)])
def test_equal_rows_are_ordinary_in_coarse_data(n_values, n_features):
    X = np.random.default_rng(0).integers(n_values, size=(600, n_features)).astype(float)
    copies = find_copies(X, np.zeros(600, int))
    assert not copies.certainty.any()
    assert copies.n_ordinary == 600 - len(np.unique(X, axis=0))


@pytest.mark.parametrize(
    "X", [np.random.default_rng(0).integers(2, size=(300, 40)), load_digits().data[:300]]
)
def test_equal_rows_are_copies_where_chance_cannot_explain_them(X):
    np.testing.assert_array_equal(groups_of(np.vstack([X, X[:3]]))[-3:], [0, 1, 2])


def test_rows_that_a_filled_gap_made_equal_are_no_exact_copies():
    X = np.random.default_rng(0).normal(size=(100, 5))
    X[1], given = X[0], X.copy()
    given[1] = np.r_[np.nan, X[0, 1:]]
    assert find_copies(X, np.zeros(100, int), given).originals[1] == 1


@pytest.mark.parametrize("column", [0, 4, 5])
def test_a_copy_with_one_cell_changed_is_found(column):
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.integers(n, size=500) for n in (60, 50_000, 70, 9, 900, 2)])
    X[-20:] = X[:20]
    X[-20:, column] = X[:, column].max() - X[:20, column]
    np.testing.assert_array_equal(groups_of(X / X.std(axis=0)), np.r_[:480, :20])


def test_the_inverted_file_finds_nearly_all_neighbours_and_every_near_copy(monkeypatch):
    monkeypatch.setattr("handful.core.graph.EXACT_ROWS", 2000)
    X = make_blobs(6000, 12, centers=40, cluster_std=3, random_state=0)[0]
    X[-100:] = X[:100] + 0.01
    (found, distances), (exact, squares) = neighbour_graph(X, 10), nearest_others(X, 10)
    assert (found[:, :, None] == exact[:, None]).any(axis=1).mean() > 0.97
    np.testing.assert_array_equal(found[-100:, 0], np.arange(100))
    np.testing.assert_allclose(distances[-100:, 0] ** 2, squares[-100:, 0], rtol=1e-6)
