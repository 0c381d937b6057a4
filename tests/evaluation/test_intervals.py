import numpy as np
import pytest

from handful.evaluation.cost import Cost


@pytest.mark.parametrize("metric", ["accuracy", "balanced_accuracy"])
def test_intervals_cover_the_truth_and_are_not_needlessly_wide(metric):
    rng, recalls, sizes = np.random.default_rng(0), np.array([0.95, 0.6]), np.array([130, 20])
    classes = np.repeat([0, 1], sizes)
    weights = (sizes if metric == "accuracy" else np.ones(2)) / (150 if metric == "accuracy" else 2)
    error = np.sqrt((weights**2 * recalls * (1 - recalls) / sizes).sum())
    draws = (rng.random((100, 150)) < recalls[classes]).astype(float)
    found = [Cost(classes, np.arange(150), {"all": d}, 0).score("all", metric) for d in draws]
    assert np.mean([one.low <= weights @ recalls <= one.high for one in found]) >= 0.92
    assert np.mean([one.high - one.low for one in found]) < 1.5 * 2 * 1.96 * error
