import numpy as np
import pytest

from handful.core.folds import draw_folds

Y = np.random.default_rng(0).permutation(np.repeat([0, 1, 2, 3], [41, 10, 2, 1]))


@pytest.mark.parametrize(
    ("always_train", "held_out"), [("singletons", [41, 10, 2, 0]), ("one per class", [40, 9, 1, 0])]
)
def test_every_fold_trains_on_every_class_and_tests_its_share(always_train, held_out):
    folds = draw_folds(Y, 4, np.random.RandomState(0), always_train=always_train)
    tested = np.concatenate([test for _, test in folds])
    assert len(set(tested)) == len(tested)
    assert np.bincount(Y[tested], minlength=4).tolist() == held_out
    for train, test in folds:
        assert sorted([*train, *test]) == list(range(len(Y)))
        assert set(Y[train]) == {0, 1, 2, 3}
        assert np.abs(np.bincount(Y[test], minlength=4) - np.divide(held_out, 4)).max() < 1
