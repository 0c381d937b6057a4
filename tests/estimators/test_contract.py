"""The awkward arrays, tried on every public estimator. A new one joins by being made public."""

import warnings
from inspect import isabstract, isclass

import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import make_pipeline
from scipy import sparse
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.datasets import load_diabetes, load_digits, load_iris
from sklearn.decomposition import PCA
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits

import handful
from handful.core import lasso, memory, neighbours, threads
from handful.core.budget import budget_parameter
from handful.methods.dictionary import coding
from handful.methods.selection import base as selection_base

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def first_rows(X, y, budget):
    return np.arange(min(budget, len(X)))


SMALL = {
    "Screened": {"selector": handful.KMedoids(3)},
    "InSpace": {"transformer": PCA(1), "selector": handful.KMedoids(3)},
    "FunctionSelector": {"function": first_rows},
    "RMHC": {"n_fits": 5},
    "CHC": {"n_evaluations": 200},
    "RandomisedColumns": {"n_init": 2},
    "LGMMCE": {"n_epochs": 10, "max_prototypes": 2},
    "LearnedPrototypes": {"learner": handful.LGMMCE(n_epochs=10)},
    "SDL": {"n_atoms": 4, "n_epochs": 3},
    "ITML": {"max_iter": 20},
}


def small(name):
    estimator = getattr(handful, name)(**SMALL.get(name, {}))
    return estimator.set_params(budget=3) if "budget" in estimator.get_params() else estimator


def is_estimator(item):
    return isclass(item) and issubclass(item, BaseEstimator) and not isabstract(item)


ESTIMATORS = {name: small(name) for name in handful.__all__ if is_estimator(getattr(handful, name))}
del ESTIMATORS["ConvNet"]  # It takes only images, and has its own tests.
ESTIMATORS |= {
    "DSMRS-linear": handful.DSMRS(3, kernel="linear"),
    "SMRS-filtered": handful.SMRS(3, max_row_sparsity=0.16),
    "SDL-bilinear-pairwise": small("SDL").set_params(model="bilinear", multiclass="pairwise"),
    "MGML-radius": handful.MGML(granules="radius", weighting="out_of_fold"),
    "PLCP-sparse": handful.PLCP(form="sparse"),
}
SELECTORS = {n: e for n, e in ESTIMATORS.items() if isinstance(e, handful.Selector)}
BUDGETED = {n: e for n, e in SELECTORS.items() if budget_parameter(e) and n != "FunctionSelector"}


def each(estimators):
    fresh = pytest.fixture(params=list(estimators))
    return fresh(lambda request: clone(estimators[request.param]))


estimator, selector, budgeted = each(ESTIMATORS), each(SELECTORS), each(BUDGETED)
needs_no_labels = each({n: e for n, e in BUDGETED.items() if n not in ("CCS", "EL2N")})


def is_budgeted(estimator):
    return any(isinstance(estimator, type(other)) for other in BUDGETED.values())


def with_budget(selector, budget):
    return selector.set_params(**{budget_parameter(selector): budget})


def answer(estimator, X, y):
    """What the estimator makes of a training set, as an array that can be compared."""
    estimator.fit(X, y)
    if is_classifier(estimator):
        return estimator.predict(X)
    return estimator.indices_ if hasattr(estimator, "indices_") else estimator.prototypes_


@pytest.fixture(scope="module")
def digits():
    X, y = load_digits(n_class=3, return_X_y=True)
    return X[:75], y[:75]


def test_scikit_learn_checks(estimator):
    marker = {"check_classifiers_classes": "-1 marks a missing label"}
    expected = marker if "unlabelled" in estimator.get_params() else {}
    check_estimator(estimator, expected_failed_checks=expected, on_skip=None)


@pytest.mark.parametrize("names", [["pear", "apple", "fig"], [100, 3, 7]])
def test_the_names_of_classes_do_not_matter(estimator, digits, names):
    X, y = digits
    index = np.arange(len(X))[::-1] * 10
    frame, labels = pd.DataFrame(X, index=index), pd.Series(np.array(names)[y], index=index)
    expected = answer(clone(estimator), X, y)
    if is_classifier(estimator):
        expected = np.array(names)[expected]
    np.testing.assert_array_equal(answer(estimator, frame, labels), expected)


@pytest.mark.parametrize(
    "convert",
    [
        pytest.param(lambda X: X.astype(np.uint8), id="uint8"),
        pytest.param(lambda X: (X + 2**20).astype(np.float32), id="far float32"),
        pytest.param(sparse.csr_array, id="sparse"),
    ],
)
def test_the_container_does_not_matter(estimator, digits, convert):
    X, y = convert(digits[0]), digits[1]
    as_float64 = X.toarray() if sparse.issparse(X) else X.astype(np.float64)
    np.testing.assert_array_equal(answer(clone(estimator), X, y), answer(estimator, as_float64, y))


@pytest.mark.parametrize("name", ["SMRS", "DSMRS", "KMedoids", "MarginSelector", "DROP3", "FCNN"])
def test_selectors_by_distance_ignore_the_origin(name, digits):
    X, y = digits
    np.testing.assert_array_equal(answer(small(name), X + 1e7, y), answer(small(name), X, y))


def assert_well_formed(estimator, X, y):
    """Picks are distinct rows, predictions are known labels, and all learned numbers are finite."""
    result = answer(estimator, X, y)
    if is_classifier(estimator):
        assert result.shape == y.shape
        assert set(result) <= set(y)
    elif hasattr(estimator, "indices_"):
        assert len(set(result)) == len(result)
        assert set(result) <= set(range(len(X)))
    learned = [value for name, value in vars(estimator).items() if name.endswith("_")]
    outputs = [
        getattr(estimator, m)(X) for m in {"transform", "predict_proba"} & set(dir(estimator))
    ]
    for array in learned + outputs:
        if isinstance(array, np.ndarray) and array.dtype.kind == "f":
            assert np.isfinite(array).all()
    return result


@pytest.mark.parametrize("shape", ["constant column", "zero row", "one feature", "wide", "blank"])
def test_degenerate_shapes_give_sound_results(estimator, shape):
    rng, y = np.random.default_rng(0), np.arange(30) % 3
    width = {"one feature": 1, "wide": 400}.get(shape, 5)
    # The classes differ in direction too, since some classifiers ignore a sample's length.
    X = (
        rng.normal(size=(30, width))
        + 8 * (np.arange(width) % 3 == y[:, None])
        - 8 * (y == 2)[:, None]
    )
    if shape == "constant column":
        X[:, 2] = 7
    blanks = {"zero row": 1, "blank": 12}.get(shape, 0)
    X[:blanks] = 0
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        result = assert_well_formed(estimator, X, y)
    if is_classifier(estimator):
        # One feature leaves a direction only its sign.
        assert np.mean((result == y)[blanks:]) >= (0.9 if width > 1 else 1 / 3)
    elif is_budgeted(estimator):
        assert np.bincount(y[result]).tolist() == [3, 3, 3]
    else:
        assert len(result) > 0


@pytest.mark.parametrize(("value", "word"), [(np.nan, "NaN"), (-np.inf, "infinity")])
def test_a_non_finite_value_is_refused_by_place(estimator, digits, value, word):
    X = digits[0].copy()
    X[17, 4] = value
    with pytest.raises(ValueError, match=f"{word} in row 17, column 4"):
        estimator.fit(X, digits[1])


@pytest.fixture
def workers(monkeypatch):
    """Make the smallest work worth threads, and collect the tasks that are handed to one."""
    for module, name, size in [
        (neighbours, "_TILE_ROWS", 4),
        (lasso, "_ATOMS_WORTH_A_THREAD", 1),
        (coding, "_CODES_WORTH_A_THREAD", 1),
        (selection_base, "_PARALLEL_ENTRIES", 0),
    ]:
        monkeypatch.setattr(module, name, size)
    tasks = []

    class Recording(threads.ThreadPoolExecutor):
        def submit(self, *task):
            tasks.append(task)
            return super().submit(*task)

    monkeypatch.setattr(threads, "ThreadPoolExecutor", Recording)
    return tasks


# These start no thread of ours on this grid, so only BLAS's number changes for them.
SERIAL = {
    *("AllData", "RandomSelector", "UniformSelector", "FunctionSelector"),
    *("AffinityPropagation", "FacilityLocation", "KMeansNearest", "ShotMedoids"),
    *("CHC", "FCNN", "LearnedPrototypes", "NearestSubspace", "RMHC"),
    *("CCS", "EL2N", "MaxHerding", "Moderate"),
}


@pytest.mark.parametrize("name", ESTIMATORS)
def test_equidistant_points_give_one_answer_on_any_number_of_threads(name, workers):
    grid = np.stack(np.meshgrid(range(6), range(6), range(2)), axis=-1).reshape(-1, 3) * 0.1
    y = np.digitize(grid[:, 0], [0.15, 0.35])
    with threadpool_limits(1):
        alone = answer(clone(ESTIMATORS[name]), grid, y)
    assert not workers
    with threadpool_limits(3):
        np.testing.assert_array_equal(answer(clone(ESTIMATORS[name]), grid, y), alone)
    assert bool(workers) == (name not in SERIAL)


@pytest.mark.parametrize(
    "name", ["SMRS", "MarginSelector", "TailoredSelector", "RRQR", "KMedoids", "FacilityLocation"]
)
def test_input_large_enough_for_blas_to_use_threads_gives_the_same_picks(name):
    X, y = np.random.default_rng(0).normal(size=(900, 250)), np.arange(900) % 3
    with threadpool_limits(1):
        alone = answer(small(name), X, y)
    with threadpool_limits(2):
        np.testing.assert_array_equal(answer(small(name), X, y), alone)


def test_classes_of_one_three_and_twenty(estimator):
    y = np.repeat([0, 1, 2], [1, 3, 20])
    X = np.random.default_rng(0).normal(size=(24, 6)) + 4 * np.eye(6)[y]
    result = assert_well_formed(estimator, X, y)
    if is_budgeted(estimator):
        assert set(result) >= {0, 1, 2, 3}
        assert np.bincount(y[result]).tolist() == [1, 3, 3]
    elif is_classifier(estimator):
        assert (result[4:] == 2).all()


def test_a_huge_sparse_matrix_is_refused_before_it_is_made_dense(estimator):
    with pytest.raises(handful.NotApplicableError, match=r"dense needs about [\d,.]+ GB"):
        estimator.fit(sparse.eye_array(500_000, format="csr"), np.arange(500_000) % 2)


@pytest.mark.parametrize(
    "estimator",
    [
        *map(small, ["FacilityLocation", "AffinityPropagation", "CHC", "SRC", "NCA"]),
        handful.SMRS(solver="cvxpy"),
    ],
    ids=repr,
)
def test_quadratic_memory_is_refused_with_an_estimate_and_advice(estimator, monkeypatch):
    monkeypatch.setattr(memory, "memory_limit", lambda: 16e9)
    X, y = np.random.default_rng(0).normal(size=(200_000, 2)), np.arange(200_000) % 2
    with pytest.raises(handful.NotApplicableError, match=r"GB.*(MarginSelector|MGML|newton)"):
        estimator.fit(X, y)


def test_every_number_that_cannot_work_is_refused_by_name(estimator, digits):
    may_be_negative = {"random_state", "tolerance", "unlabelled"}
    numbers = [
        name
        for name, value in estimator.get_params(deep=False).items()
        if type(value) in (int, float) and name not in may_be_negative
    ]
    for name in numbers:
        with pytest.raises(ValueError, match=name):
            clone(estimator).set_params(**{name: -1}).fit(*digits)
    assert estimator.fit(*digits) is estimator


def test_picks_are_distinct_rows_that_come_back_in_their_container(selector, digits):
    X, y = digits
    frame = pd.DataFrame(X, index=np.arange(len(X)) + 500)
    kept, labels = selector.fit_resample(frame, pd.Series(np.array(list("abc"))[y], frame.index))
    assert len(set(selector.indices_)) == len(selector.indices_)
    assert kept.index.tolist() == (selector.indices_ + 500).tolist() == labels.index.tolist()
    assert not set(selector.indices_) & set(selector.rejected_)


def test_selectors_work_in_an_imbalanced_learn_pipeline(budgeted, digits):
    pipeline = make_pipeline(budgeted, handful.NearestNeighbour()).fit(*digits)
    assert pipeline.score(*digits) > 0.5


def test_repeated_rows_are_chosen_once(needs_no_labels):
    X = np.repeat([[0.0, 1], [2, 0], [5, 5]], 4, axis=0)
    assert not get_tags(needs_no_labels).target_tags.required
    with pytest.warns(handful.SelectionWarning, match="3 of the 5.*repeat"):
        picks = with_budget(needs_no_labels, 5).fit(X).indices_
    assert sorted(picks // 4) == [0, 1, 2]


@pytest.mark.parametrize(
    ("budget", "counts"), [(4, [4, 4, 4]), (0.1, [5, 5, 5]), ({0: 1, 1: 6, 2: 2}, [1, 6, 2])]
)
def test_each_kind_of_budget(budgeted, budget, counts):
    X, y = load_iris(return_X_y=True)
    assert np.bincount(y[with_budget(budgeted, budget).fit(X, y).indices_]).tolist() == counts


@pytest.mark.parametrize("convert", [np.asarray, np.int64, np.log])
def test_with_a_numeric_target_the_budget_is_the_total(needs_no_labels, convert):
    X, y = load_diabetes(return_X_y=True)
    assert len(with_budget(needs_no_labels, 5).fit(X[:150], convert(y[:150])).indices_) == 5


def test_included_rows_stay_and_count_and_excluded_ones_are_never_picked(budgeted, digits):
    X, y = np.vstack([digits[0]] * 2), np.tile(digits[1], 2)  # Every row has a copy.
    first = clone(budgeted).fit(X, y).indices_
    include = np.setdiff1d(np.arange(75, 150), first + 75)[:4]
    selector = with_budget(budgeted, 4).fit(X, y, include=include, exclude=first)
    assert np.bincount(y[selector.indices_]).tolist() == [4, 4, 4]
    assert set(include) <= set(selector.indices_) - set(selector.rejected_)
    assert len(set(selector.indices_ % 75) - set(first)) == 12


def test_an_included_row_is_kept_though_it_is_junk(budgeted):
    X, y = load_iris(return_X_y=True)
    X[7] += 20
    selector = budgeted.fit(X, y, include=[7], exclude=y == 2)
    assert 7 in set(selector.indices_) - set(selector.rejected_)
    assert np.bincount(y[selector.indices_]).tolist() == [3, 3]
    assert len(getattr(selector, "outlier_scores_", X)) == len(X)


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        ({"include": [0, 3, 6, 9]}, "budget of 1"),
        ({"include": [1], "exclude": [1]}, "in both"),
        ({"exclude": [75]}, "from 0 to 74"),
        ({"exclude": range(75)}, "no row"),
    ],
)
def test_rows_that_cannot_be_named_are_refused(named, cause, digits):
    with pytest.raises(ValueError, match=cause):
        handful.KMedoids(1).fit(*digits, **named)


@pytest.mark.parametrize("budget", [0, 1.5, True, "all", {0: 2}, {0: 1, 1: 0, 2: 1}])
def test_a_budget_that_cannot_work_is_refused(budgeted, digits, budget):
    with pytest.raises(ValueError, match="budget"):
        with_budget(budgeted, budget).fit(*digits)


@pytest.mark.parametrize(
    "estimator",
    [handful.SMRS(3, max_iter=1), handful.DSMRS(3, max_iter=1), handful.MGML(max_iter=1, tol=1e-9)],
    ids=repr,
)
def test_a_solver_that_stops_early_says_so(estimator):
    from sklearn.exceptions import ConvergenceWarning

    with pytest.warns(ConvergenceWarning):
        estimator.fit(*load_digits(n_class=10, return_X_y=True))
