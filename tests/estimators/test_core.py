import cvxpy as cp
import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits
from sklearn.linear_model import Lasso
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import normalize

from handful import SRC, NearestNeighbour, NearestSubspace
from handful.core.duplicates import first_copies
from handful.core.lasso import lasso_codes
from handful.core.neighbours import nearest_enemies, nearest_others, vote


@pytest.mark.parametrize("seed", range(3))
def test_neighbours_match_brute_force_with_ties_to_the_lower_index(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(4, size=(700, 4)).astype(float), rng.integers(3, size=700)
    distances = cdist(X, X, "sqeuclidean")
    np.fill_diagonal(distances, np.inf)
    found, _ = nearest_others(X * 0.1 + 3, 20)
    np.testing.assert_array_equal(found, distances.argsort(axis=1, kind="stable")[:, :20])
    distances[y[:, None] == y] = np.inf
    np.testing.assert_array_equal(nearest_enemies(X, y)[1][:, 0], distances.min(axis=1))


def test_the_nearest_tied_voter_decides():
    neighbours = np.array([[0, 1, 2], [0, 1, 3], [2, -1, -1], [-1, -1, -1]])
    assert vote(neighbours, np.array([5, 6, 7, 6])).tolist() == [5, 6, 7, -1]


def test_identical_rows_are_found_whatever_the_sign_of_zero():
    X = np.array([[0.0, 1], [1, 0], [-0.0, 1], [1, 1e-300], [1, 0]])
    assert first_copies(X).tolist() == [0, 1, 0, 3, 1]


@pytest.mark.parametrize(("n_atoms", "n_features"), [(8, 20), (40, 10), (30, 2)])
@pytest.mark.parametrize("penalty", [0.001, 0.2])
def test_lasso_codes_match_cvxpy_with_repeated_and_zero_atoms(n_atoms, n_features, penalty):
    rng = np.random.default_rng(n_atoms)
    atoms, X = normalize(rng.random((n_atoms, n_features))), rng.normal(size=(4, n_features))
    atoms[1], atoms[2] = atoms[0], 0
    codes = cp.Variable((len(X), n_atoms))
    objective = cp.sum_squares(X - codes @ atoms) / 2 + penalty * cp.sum(cp.abs(codes))
    optimum = cp.Problem(cp.Minimize(objective)).solve(solver=cp.CLARABEL)
    codes.value = lasso_codes(atoms @ atoms.T, X @ atoms.T, penalty, n_features)
    assert objective.value == pytest.approx(optimum, rel=1e-6)


@pytest.fixture(scope="module")
def digits():
    X, y = load_digits(return_X_y=True)
    X = X + np.random.default_rng(0).random(X.shape)
    return X[:300], y[:300], X[1000:1060]


def test_nearest_neighbour_matches_scikit_learn(digits):
    X, y, queries = digits
    expected = KNeighborsClassifier(1).fit(X, y).predict(queries)
    np.testing.assert_array_equal(NearestNeighbour().fit(X, y).predict(queries), expected)


def test_nearest_subspace_matches_explicit_residuals(digits):
    X, y, queries = digits
    bases = [np.linalg.svd(X[y == label])[2][:7] for label in range(10)]
    expected = np.argmin(
        [np.linalg.norm(queries - queries @ b.T @ b, axis=1) for b in bases], axis=0
    )
    np.testing.assert_array_equal(NearestSubspace(7).fit(X, y).predict(queries), expected)


def test_nearest_subspace_stays_useful_when_classes_fill_the_space():
    X, y = load_digits(return_X_y=True)
    assert NearestSubspace().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.95


def test_src_matches_a_loop_over_scikit_learns_lasso(digits):
    X, y, queries = digits
    atoms, expected = normalize(X), []
    for query in normalize(queries):
        lasso = Lasso(0.02 / 64, fit_intercept=False, tol=1e-8, max_iter=100_000)
        code = lasso.fit(atoms.T, query).coef_
        expected.append(
            np.argmin([np.linalg.norm(query - code * (y == c) @ atoms) for c in range(10)])
        )
    np.testing.assert_array_equal(SRC(0.02).fit(X, y).predict(queries), expected)
