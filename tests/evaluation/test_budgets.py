import numpy as np
import pytest
from sklearn.datasets import make_blobs

from handful.evaluation.budgets import Curve, smallest_budget
from handful.evaluation.cost import HeldOut
from handful.evaluation.trial import Trial
from handful.methods.models.learner import Learner


def search(n_test, points, spread=30):
    X, y = make_blobs(1000 + n_test, 30, centers=2, cluster_std=spread, random_state=0)
    trial, learner = (
        Trial(X[:1000], y[:1000], X[1000:], y[1000:]),
        Learner.of("svm", np.arange(2), 0),
    )
    curve = Curve(HeldOut([(trial, np.arange(n_test))], 0), learner, None)
    return smallest_budget(curve, lambda k: [np.arange(k)], 1000, points), curve


@pytest.mark.parametrize("points", [4, 10])
def test_the_budget_that_is_found_holds_and_few_are_tried(points):
    budget, curve = search(4000, points)
    by_size = {point.kept: point.selected for point in curve.points}
    assert budget < 1000
    assert by_size[budget] > curve.ceiling - points / 100
    assert by_size[max(k for k in by_size if k < budget)] < curve.ceiling - (points - 1.5) / 100
    assert len(by_size) <= 5


def test_more_is_kept_when_few_samples_cannot_tell():
    # The classes are so far apart that no loss is ever seen; only the bound tells the cases apart.
    assert search(40, 4, spread=1)[0] == 1000
    assert search(4000, 4, spread=1)[0] < 20
