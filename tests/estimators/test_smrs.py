import tracemalloc

import cvxpy as cp
import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.datasets import load_digits, load_iris

from handful import DSMRS, SMRS, NearestNeighbour, solve_smrs
from handful.methods.selection.smrs.kernel import kernel_features
from handful.methods.selection.smrs.problem import Coding, Problem
from handful.methods.selection.smrs.single import near_a_better, row_sparsity
from handful.methods.selection.smrs.solver import Solver

DIGITS, LABELS = load_digits(return_X_y=True)
THREES = DIGITS[LABELS == 3]


@pytest.mark.parametrize(
    ("X", "alpha", "penalty", "objective", "support", "top"),
    [
        (THREES[:60], 5, 538.4107316, 12170.32155, 44, [12, 52, 11, 59, 25]),
        (THREES, 5, 1024.283717, 42740.02068, 82, [11, 52, 90, 131, 175]),
        (DIGITS, 20, 993.2669150, 216945.8367, 356, [581, 688, 1308, 1745, 1685]),
    ],
)
def test_reference_values(X, alpha, penalty, objective, support, top):
    result = solve_smrs(X, alpha)
    assert result.penalty == pytest.approx(penalty, rel=1e-9)
    assert result.objective == pytest.approx(objective, rel=1e-8)
    assert np.count_nonzero(result.weights) == support
    assert result.ranking[:5].tolist() == top
    assert result.gap <= 1e-6


def stated_problem(X, alpha):
    """The paper's problem, sharing no code with the package."""
    Y = X - X.mean(axis=0)
    penalty = np.linalg.norm(Y @ Y.T, axis=1).max() / alpha
    C = cp.Variable((len(X), len(X)))
    cost = cp.sum_squares(Y - C.T @ Y) / 2 + penalty * cp.sum(cp.norm(C, 2, axis=1))
    return cp.Problem(cp.Minimize(cost), [cp.sum(C, axis=0) == 1]).solve(cp.CLARABEL), C.value


@pytest.mark.parametrize(("rank", "width"), [(1, 1), (2, 2), (3, 12), (8, 8), (40, 40), (5, 50)])
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_cvxpy(rank, width, seed):
    rng = np.random.default_rng([rank, seed])
    X, alpha = rng.normal(size=(24, rank)) @ rng.normal(size=(rank, width)), rng.uniform(2, 50)
    optimum, _ = stated_problem(X, alpha)
    result = solve_smrs(X, alpha)
    assert result.objective == pytest.approx(optimum, rel=1e-6)
    assert solve_smrs(X, alpha, solver="cvxpy").objective == pytest.approx(optimum, rel=1e-6)


@pytest.mark.parametrize("max_iter", [1, 2, 3])
def test_the_gap_bounds_the_error_of_an_unfinished_solve(max_iter):
    with pytest.warns(UserWarning, match="duality gap"):
        early = solve_smrs(THREES, 5, tol=1e-12, max_iter=max_iter)
    assert early.objective * (1 - early.gap) <= 42740.02069
    assert early.objective >= 42740.02067


@pytest.mark.parametrize("seed", range(40))
def test_converges_on_low_dimensional_and_lattice_data(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(2, 300), rng.integers(1, 5)))
    assert solve_smrs(X.round() if seed % 2 else X, 10 ** rng.uniform(0, 3)).gap <= 1e-6


@pytest.mark.parametrize("size", [2, 5, 12])
def test_derivatives_match_finite_differences(size):
    rng = np.random.default_rng(0)
    problem, rows, weights = (
        Problem(rng.normal(size=(30, 8))),
        np.arange(size),
        1 + rng.random(size),
    )
    coding = Coding(problem, 2.0, rows, weights)
    gradient, hessian = coding.derivatives(rows)
    moved = [
        [Coding(problem, 2.0, rows, weights + s * h) for s in (1, -1)] for h in 1e-5 * np.eye(size)
    ]
    np.testing.assert_allclose(gradient, [(a.value - b.value) / 2e-5 for a, b in moved], atol=1e-6)
    slopes = [(a.derivatives(rows)[0] - b.derivatives(rows)[0]) / 2e-5 for a, b in moved]
    np.testing.assert_allclose(hessian(), slopes, atol=1e-6)
    np.testing.assert_allclose(coding.scores(rows) ** 2, 1 - gradient)


def test_memory_is_linear_in_the_samples():
    X = np.random.default_rng(0).normal(size=(30_000, 10))
    solve_smrs(X[:50])
    tracemalloc.start()
    assert solve_smrs(X).gap <= 1e-6
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(X) ** 2 / 100


def test_identical_rows_leave_nothing_to_solve():
    result = solve_smrs(np.full((5, 3), 0.1))
    assert (result.objective, result.gap, np.count_nonzero(result.weights)) == (0, 0, 1)


def test_row_sparsity_matches_the_full_matrix_and_filters_an_outlier():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 3)) @ rng.normal(size=(3, 20))
    X[7] = 4 * rng.normal(size=20)
    coding = Solver(tol=1e-10).solve(Problem(X), 5).coding
    sizes = np.abs(stated_problem(X, 5)[1][coding.support])
    expected = (30 * sizes.max(axis=1) - sizes.sum(axis=1)) / (29 * sizes.sum(axis=1))
    np.testing.assert_allclose(row_sparsity(coding), expected, atol=1e-3)
    assert 7 in SMRS(10).fit(X).indices_
    assert SMRS(10, max_row_sparsity=0.16).fit(X).rejected_ == {7: "sparse row"}


@pytest.mark.parametrize("selector", [SMRS(4), DSMRS(4, prune_share=0.3)], ids=repr)
def test_both_solvers_pick_the_same_samples(selector):
    ours = selector.fit(THREES[:20]).indices_
    np.testing.assert_array_equal(
        selector.set_params(solver="cvxpy").fit(THREES[:20]).indices_, ours
    )


def test_kernel_features_reproduce_the_kernel():
    distances, features = cdist(THREES, THREES, "sqeuclidean"), kernel_features(THREES, 5)
    np.testing.assert_allclose(
        features @ features.T, np.exp(-4 * distances / distances.mean()), atol=1e-7
    )


def test_a_low_rank_table_gets_the_kernel_form():
    X, y = load_iris(return_X_y=True)
    picks = DSMRS(3).fit(X[::2], y[::2]).indices_
    np.testing.assert_array_equal(picks, DSMRS(3, kernel="rbf").fit(X[::2], y[::2]).indices_)
    assert NearestNeighbour().fit(X[::2][picks], y[::2][picks]).score(X[1::2], y[1::2]) > 0.88


def test_thinning_keeps_the_order_and_spreads_the_picks():
    ranking, thinned = (
        SMRS(59).fit(THREES[:60]).indices_,
        SMRS(8, thinning=0.05).fit(THREES[:60]).indices_,
    )
    assert thinned[0] == ranking[0]
    assert ranking[np.isin(ranking, thinned)].tolist() == thinned.tolist()
    assert pdist(THREES[thinned]).min() > pdist(THREES[ranking[:8]]).min()


def test_the_nearest_are_those_beyond_the_farthest_nineteen_twentieths():
    ranked, kept = THREES[:30], list(range(30))
    for row, distances in enumerate(cdist(ranked, ranked)):
        if row in kept:
            order = np.argsort(-distances)
            first = np.argmax(np.cumsum(distances[order]) > 0.95 * distances.sum())
            kept = [other for other in kept if other <= row or other not in order[first:]]
    assert np.flatnonzero(~near_a_better(ranked, 0.05)).tolist() == kept
