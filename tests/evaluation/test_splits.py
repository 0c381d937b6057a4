from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from handful.core.duplicates import repeats_training
from handful.core.errors import InputError
from handful.datasets.contamination import contaminate
from handful.datasets.corruption import corrupt_images
from handful.datasets.dataset import Dataset
from handful.evaluation.splits import draw_splits

RNG = np.random.default_rng(0)
LABELS = np.repeat([0, 1, 2], [60, 30, 10])
DATA = Dataset.of(RNG.integers(256, size=(100, 8, 8), dtype=np.uint8), LABELS)
RULES = [{"per_class": 5}, {"share": 0.7}, {"folds": 4}, {"folds": 2, "max_train": 10}]


@pytest.mark.parametrize(
    ("rule", "counts"),
    [
        ({"per_class": 5}, [5, 5, 5]),
        ({"per_class": 20}, [20, 20, 9]),
        ({"share": 0.7}, [42, 21, 7]),
        ({"folds": 5}, [48, 24, 8]),
        ({"share": 0.5, "max_train": 10}, [6, 3, 1]),
    ],
)
def test_each_rule_trains_on_what_it_says(rule, counts):
    for train, test in draw_splits(DATA, 0, repeats=2, **rule):
        assert np.bincount(LABELS[train]).tolist() == counts
        assert set(LABELS[test]) == {0, 1, 2}
        assert not set(train) & set(test)


@pytest.mark.parametrize("rule", RULES)
def test_the_seed_decides_and_no_group_is_on_both_sides(rule):
    grouped = replace(DATA, groups=np.arange(100) % 13)
    first, again, other = (list(draw_splits(grouped, seed, **rule)) for seed in (0, 0, 1))
    assert np.array_equal(first[0][0], again[0][0])
    assert not np.array_equal(first[0][0], other[0][0])
    for train, test in first:
        assert not set(grouped.groups[train]) & set(grouped.groups[test])


def test_the_standard_split_is_the_publishers():
    ((train, test),) = draw_splits(DATA.with_test_set(DATA), 0, standard=True)
    assert (train.tolist(), test.tolist()) == (list(range(100)), list(range(100, 200)))
    ((train, test),) = draw_splits(DATA.with_test_set(DATA), 0, standard=True, first=30)
    assert (train.tolist(), len(test)) == (list(range(30)), 100)
    with pytest.raises(InputError, match="no standard split"):
        list(draw_splits(DATA, 0, standard=True))


def test_repeated_test_rows_are_counted():
    train, test = np.array([[0.0], [1], [np.nan]]), np.array([[-0.0], [2], [2], [1], [np.nan]])
    assert repeats_training(train, test).tolist() == [True, False, False, True, True]
    assert repeats_training(DATA.samples[:60], DATA.samples[50:]).sum() == 10


@pytest.mark.parametrize(
    ("kind", "changed"), [("labels", 0), ("pixels", 0.3), ("occlusion", 0.25), ("foreign", 1)]
)
def test_contamination_changes_its_share_in_its_way(kind, changed):
    before, foreign = DATA.samples.copy(), RNG.random((50, 16, 16, 3))
    corrupt = kind if kind == "labels" else partial(corrupt_images, kind=kind, foreign=foreign)
    corrupted = contaminate(DATA.samples, LABELS, 0.3, np.random.RandomState(0), corrupt)
    assert corrupted.is_outlier.sum() == 30
    assert np.array_equal(DATA.samples, before)
    assert np.array_equal(corrupted.y != LABELS, corrupted.is_outlier & (kind == "labels"))
    if changed:
        share = (corrupted.samples != before[corrupted.is_outlier]).mean()
        assert share == pytest.approx(changed, abs=0.03)


@pytest.mark.parametrize("rule", [{"per_class": 7}, {"share": 0.5}, {"folds": 3}])
def test_copies_stay_on_one_side_and_few_are_lost(rule):
    data, copies = Dataset.of(np.zeros((120, 1)), np.arange(120) // 60), np.arange(120) // 3 * 3
    for train, test in draw_splits(data, 0, **rule, repeats=3, copies=copies):
        assert set(copies[train]).isdisjoint(copies[test])
        assert len(train) + len(test) >= 120 - 2 * 2
        assert len(train) == 14 or "per_class" not in rule


def test_similar_labels_go_to_the_nearest_class_and_near_copies_come_in_bursts():
    y = np.arange(300) % 3
    X = np.random.default_rng(0).normal(size=(300, 20)) + np.array([0, 1, 5])[y, None]
    similar = contaminate(X, y, 0.2, np.random.RandomState(0), "similar_labels")
    assert np.array_equal(similar.y, np.where(similar.is_outlier, np.array([1, 0, 1])[y], y))
    bursts = contaminate(X, y, 0.2, np.random.RandomState(0), "near_copies")
    gaps = np.sort(np.linalg.norm(bursts.samples[:, None] - bursts.samples, axis=2))
    assert (bursts.is_outlier.sum(), bursts.y is y) == (60, True)
    assert 0 < gaps[:, 1].min() < gaps[:, 4].max() < 1
