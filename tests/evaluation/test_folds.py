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


@pytest.mark.parametrize("always_train", [None, "singletons", "one per class"])
@pytest.mark.parametrize("has_groups", [False, True])
def test_no_copy_of_a_training_sample_is_tested(always_train, has_groups):
    rng = np.random.RandomState(0)
    y, copies = rng.randint(3, size=200), rng.randint(120, size=200)
    groups = np.arange(200) // 10 if has_groups else None
    folds = draw_folds(y, 4, rng, groups, copies=copies, always_train=always_train)
    for train, test in folds:
        assert len(test) > 5
        assert set(copies[train]).isdisjoint(copies[test])
        assert has_groups or len(train) + len(test) == 200


def test_a_class_that_only_copies_another_still_always_trains():
    y, copies = np.r_[np.zeros(20, int), 1], np.r_[np.arange(20), 0]
    folds = draw_folds(y, 4, np.random.RandomState(0), copies=copies, always_train="singletons")
    assert all(20 in train for train, _ in folds)
