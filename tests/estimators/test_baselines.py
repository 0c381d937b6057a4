"""Each baseline against its definition, computed the slow way, or against another library."""

from itertools import combinations

import numpy as np
import pytest
from imblearn.under_sampling import EditedNearestNeighbours
from scipy import linalg
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris, make_blobs
from sklearn.neighbors import KNeighborsClassifier

import handful
from handful.datasets.features.pixels import Pixels
from handful.datasets.readers.bundled import photo_film
from handful.methods.selection.shots import find_cuts

RNG = np.random.default_rng(0)
POINTS = RNG.normal(size=(40, 9))
Y = np.arange(150) % 2
OVERLAPPING = RNG.normal(size=(150, 3)) + 1.5 * Y[:, None]


def residual(picks):
    basis = linalg.orth(POINTS[picks].T)
    return np.linalg.norm(POINTS - POINTS @ basis @ basis.T)


def to_picks(picks):
    return cdist(POINTS, POINTS[picks]).min(axis=1)


@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("GreedyColumns", residual),
        ("FacilityLocation", lambda picks: (to_picks(picks) ** 2).sum()),
        ("Herding", lambda picks: np.linalg.norm(POINTS[picks].mean(0) - POINTS.mean(0))),
        (
            "KCenter",
            lambda picks: (
                -to_picks(picks[:-1])[picks[-1]]
                if len(picks) > 1
                else np.linalg.norm(POINTS[picks[0]] - POINTS.mean(0))
            ),
        ),
    ],
)
def test_greedy_selectors_take_the_best_next_sample(name, cost):
    picks = []
    for _ in range(6):
        picks.append(min(set(range(40)) - set(picks), key=lambda row: cost([*picks, row])))
    assert getattr(handful, name)(6).fit(POINTS).indices_.tolist() == picks


def test_rrqr_takes_lapacks_pivots():
    pivots = linalg.qr(POINTS.T, pivoting=True)[2]
    np.testing.assert_array_equal(handful.RRQR(12).fit(POINTS).indices_[:9], pivots[:9])


def test_randomised_columns_beat_most_subsets():
    draws = [residual(RNG.choice(40, 4, replace=False)) for _ in range(200)]
    assert residual(handful.RandomisedColumns(4).fit(POINTS).indices_) < np.quantile(draws, 0.1)


def test_kmedoids_finds_the_optimum_of_a_small_problem():
    best = min(to_picks(list(picks)).sum() for picks in combinations(range(40), 3))
    assert to_picks(handful.KMedoids(3, n_init=10).fit(POINTS).indices_).sum() == pytest.approx(
        best
    )


def test_kmedoids_counts_every_copy():
    X = np.array([[0.0]] * 10 + [[1], [2], [3], [4]])
    assert handful.KMedoids(1).fit(X).indices_.tolist() == [0]


@pytest.mark.parametrize("name", ["KMedoids", "KMeansNearest", "AffinityPropagation"])
def test_clustering_selectors_take_one_of_each_blob_largest_first(name):
    X, blobs = make_blobs([20, 60, 40], centers=30 * np.eye(3), random_state=0)
    assert blobs[getattr(handful, name)(3).fit(X).indices_].tolist() == [1, 2, 0]


def test_enn_matches_imbalanced_learn():
    peer = EditedNearestNeighbours(sampling_strategy="all", kind_sel="mode")
    peer.fit_resample(OVERLAPPING, Y)
    assert set(handful.ENN().fit(OVERLAPPING, Y).indices_) == set(peer.sample_indices_)


def test_an_emptied_class_is_reported():
    y = np.array(["common"] * 39 + ["rare"])
    with pytest.warns(handful.SelectionWarning, match="'rare' has no sample left"):
        assert 39 not in handful.ENN().fit(POINTS, y).indices_


def slow_drop(variant):
    distances = cdist(OVERLAPPING, OVERLAPPING) + np.diag(np.full(150, np.inf))

    def correct(kept):
        lists = np.argsort(distances + np.where(kept, 0, np.inf), axis=1)[:, :3]
        return (Y[lists] == Y[:, None]).sum(axis=1) >= 2

    def drop(order):
        for row in order:
            without = kept & (np.arange(150) != row)
            classifiers = without if variant == 1 else np.ones(150, bool)
            if correct(without)[classifiers].sum() >= correct(kept)[classifiers].sum():
                kept[row] = False

    def inside_out():
        to_enemy = distances.min(axis=1, where=(Y[:, None] != Y) & kept, initial=np.inf)
        return [
            row for row in shuffled[np.argsort(-to_enemy[shuffled], kind="stable")] if kept[row]
        ]

    kept, shuffled = np.ones(150, bool), np.random.RandomState(0).permutation(150)
    if variant == 3:
        kept = correct(kept)
    elif variant == 4:
        drop(shuffled[~correct(kept)[shuffled]])
    elif variant == 5:
        drop(inside_out()[::-1])
    for _ in range(10 if variant == 5 else 1):
        drop(shuffled if variant == 1 else inside_out())
    return set(np.flatnonzero(kept))


@pytest.mark.parametrize("variant", [1, 2, 3, 4, 5])
def test_drop_matches_recomputing_every_vote(variant):
    rule = getattr(handful, f"DROP{variant}")()
    assert set(rule.fit(OVERLAPPING, Y).indices_) == slow_drop(variant)


def test_fcnn_condenses_every_class_consistently_in_any_order():
    X, y = load_iris(return_X_y=True)
    picks = handful.FCNN().fit(X, y).indices_
    assert (np.bincount(y[picks]) < 20).all()
    assert KNeighborsClassifier(1).fit(X[picks], y[picks]).score(X, y) == 1
    once, again = (handful.FCNN(seed).fit(OVERLAPPING, Y).indices_ for seed in (0, 1))
    np.testing.assert_array_equal(once, again)


@pytest.mark.parametrize("name", ["ReachableCoverage", "ISR", "PSR", "CHC"])
def test_other_rules_shrink_iris_and_still_classify_it(name):
    X, y = load_iris(return_X_y=True)
    picks = getattr(handful, name)().fit(X, y).indices_
    assert len(picks) < 75
    assert KNeighborsClassifier(1).fit(X[picks], y[picks]).score(X, y) > 0.85


@pytest.mark.parametrize("name", ["CBD", "ClusterBoundary"])
def test_boundary_rules_keep_samples_near_the_enemy(name):
    X = OVERLAPPING + 2 * Y[:, None]
    to_enemy = cdist(X, X).min(axis=1, where=Y[:, None] != Y, initial=np.inf)
    assert to_enemy[getattr(handful, name)().fit(X, Y).indices_].mean() < np.quantile(
        to_enemy, 0.25
    )


def test_cuts_are_found_in_a_film_of_pans():
    film = photo_film()
    frames = Pixels(unit_norm=False).transform(film.samples)  # As `select` describes a video.
    cuts = 1 + np.flatnonzero(np.diff(film.y))
    assert find_cuts(frames, np.ones(len(film), int)).tolist() == cuts.tolist()
    assert len(set(film.y[handful.ShotMedoids(6).fit(frames).indices_])) == 6
