from functools import partial

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.svm import SVC

import handful
from handful.evaluation.classification import classify
from handful.evaluation.trial import Trial, validation_trial
from handful.evaluation.tuning import tune
from handful.experiments.studies.selection.protocol import select
from handful.methods.classifiers.svm import GaussianSVM

X, Y = (array[:450] for array in load_digits(return_X_y=True))
# Tuning cannot look at a test set that is not there.
TRIAL = Trial(X, Y, None, None, seed=3)


@pytest.mark.parametrize("shift", range(4))
def test_it_chooses_as_a_grid_search_does_wherever_the_best_stands(shift):
    gammas = np.roll([1e-6, 1e-3, 1e-2, 1], shift).tolist()
    folds = StratifiedKFold(3, shuffle=True, random_state=3)
    search = GridSearchCV(SVC(), {"gamma": gammas}, cv=folds).fit(X, Y)
    found, _ = tune(classify, [partial(SVC, gamma=gamma) for gamma in gammas], TRIAL, None)
    assert found == search.best_index_ == (1 + shift) % 4


def test_a_selector_is_scored_by_the_classifier_and_the_first_wins_a_tie():
    candidates = [partial(handful.KMedoids, budget) for budget in (1, 10, 10, 2)]
    assert tune(select, candidates, TRIAL, handful.NearestNeighbour())[0] == 1


def test_a_classifier_of_picks_is_tuned_on_the_rows_left_out():
    picks, gammas = handful.KMedoids(1).fit(X, Y).indices_, [1e3, 1e-3, 10]
    rest = np.setdiff1d(np.arange(len(Y)), picks)
    scores = [SVC(gamma=g).fit(X[picks], Y[picks]).score(X[rest], Y[rest]) for g in gammas]
    held_out = validation_trial(TRIAL, {"indices": picks})
    found = tune(classify, [partial(SVC, gamma=g) for g in gammas], TRIAL, None, held_out)
    assert found == (np.argmax(scores), max(scores))


@pytest.mark.parametrize(
    "arrays",
    [{"indices": np.arange(301)}, {"y_train": Y}, {"X_train": X, "X_test": X}],
    ids=["most are kept", "labels were spread", "a learned space"],
)
def test_only_a_selection_that_leaves_a_third_has_rows_to_validate_on(arrays):
    assert validation_trial(TRIAL, arrays) is None


@pytest.mark.parametrize("gamma", [0.25, 1, 3])
def test_the_benchmarks_svm_is_scikit_learns(gamma):
    theirs = SVC(C=10, gamma=gamma / (64 * X[:200].var())).fit(X[:200], Y[:200])
    ours = GaussianSVM(gamma=gamma).fit(X[:200], Y[:200])
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)
