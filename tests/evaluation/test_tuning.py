from functools import partial

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.svm import SVC

import handful
from handful.evaluation.classification import classify
from handful.evaluation.trial import Trial
from handful.evaluation.tuning import tune
from handful.experiments.studies.selection.protocol import select

X, Y = (array[:450] for array in load_digits(return_X_y=True))
# Tuning cannot look at a test set that is not there.
TRIAL = Trial(X, Y, None, None, seed=3)


@pytest.mark.parametrize("shift", range(4))
def test_it_chooses_as_a_grid_search_does_wherever_the_best_stands(shift):
    gammas = np.roll([1e-6, 1e-3, 1e-2, 1], shift).tolist()
    folds = StratifiedKFold(3, shuffle=True, random_state=3)
    search = GridSearchCV(SVC(), {"gamma": gammas}, cv=folds).fit(X, Y)
    found = tune(classify, [partial(SVC, gamma=gamma) for gamma in gammas], TRIAL, None)
    assert found == search.best_index_ == (1 + shift) % 4


def test_a_selector_is_scored_by_the_classifier_and_the_first_wins_a_tie():
    candidates = [partial(handful.KMedoids, budget) for budget in (1, 10, 10, 2)]
    assert tune(select, candidates, TRIAL, handful.NearestNeighbour()) == 1
