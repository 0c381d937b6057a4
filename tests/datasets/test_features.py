import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier

from handful.catalogue.loading import build
from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError
from handful.datasets.dataset import Dataset
from handful.datasets.features.defaults import default_features
from handful.datasets.features.extraction import Extraction
from handful.datasets.features.pixels import Pixels, resize
from handful.datasets.readers.memory import read_object

DIGITS = load_digits()
IMAGES, LABELS = resize(DIGITS.images[:400] / 16, (24, 24)), DIGITS.target[:400]
NAMES = [
    "pixels",
    "raw_pixels",
    "adaptive_pixels",
    "standardised",
    "pca",
    "random_projection",
    "hog",
    "lbp",
]


def extracted(name, dataset, n_train):
    extraction = Extraction([build(step, 0) for step in Catalogue().feature_steps(name, "")])
    rows = extraction.transform(dataset)
    return extraction.fit_split(rows[:n_train], dataset.y[:n_train], rows[n_train:])


def features(name, train, test):
    labels = np.resize(LABELS, len(train) + len(test))
    return extracted(name, Dataset.of(np.r_[train, test], labels), len(train))


@pytest.mark.parametrize("name", NAMES)
def test_features_tell_digits_apart_and_learn_nothing_from_the_test_set(name):
    train, test = features(name, IMAGES[:300], IMAGES[300:])
    assert KNeighborsClassifier(1).fit(train, LABELS[:300]).score(test, LABELS[300:]) > 0.8
    other_train, other_test = features(name, IMAGES[:300], np.stack([IMAGES[300], 1 - IMAGES[0]]))
    assert np.array_equal(train, other_train)
    assert other_test[0] == pytest.approx(test[0], abs=1e-3)


def test_gaps_are_filled_from_the_training_rows():
    train, test = np.array([[1.0], [2], [6]]), np.array([[np.nan], [100]])
    filled = extracted("standardised", Dataset.of(np.r_[train, test]), 3)[1]
    assert filled[0, 0] == pytest.approx((2 - 3) / train.std())


def test_image_features_refuse_rows():
    with pytest.raises(InputError, match="need images"):
        features("hog", DIGITS.data, DIGITS.data)


def test_brightness_is_kept_only_if_it_tells_the_classes_apart():
    is_day = np.arange(400) % 2
    images = IMAGES * np.where(is_day, 1, 0.3)[:, None, None].astype(np.float32)
    for labels, same_as in ((LABELS, "pixels"), (is_day, "raw_pixels")):
        found, expected = (
            extracted(n, Dataset.of(images, labels), 300) for n in ("adaptive_pixels", same_as)
        )
        assert np.array_equal(found[1], expected[1])


def test_no_kind_of_column_swamps_the_others():
    rng = np.random.default_rng(0)
    columns = {
        "number": rng.normal(0, 1e6, 3000),
        "few": rng.choice([f"c{n}" for n in range(30)], 3000),
        "many": rng.choice([f"c{n}" for n in range(300)], 3000),
        "date": pd.to_datetime(rng.uniform(0, 1e9, 3000), unit="s"),
        "vector": list(rng.normal(0, 50, (3000, 20))),
    }
    dataset = read_object(pd.DataFrame(columns), {"label": "none"})
    variances = extracted("columns", dataset, 3000)[0].var(axis=0)
    assert np.add.reduceat(variances, [0, 1, 31, 95, 102]) == pytest.approx(
        [1, 1, 1, 2, 5], rel=0.05
    )


@pytest.mark.parametrize("telling", ["text", "number"])
def test_text_weighs_what_it_is_worth_and_learns_nothing_from_the_test_set(telling):
    rng, y = np.random.default_rng(0), np.arange(300) % 2
    words = rng.choice(["".join(rng.choice(list("abcdefgh"), 5)) for _ in range(40)], (300, 6))
    table = pd.DataFrame(rng.normal(size=(300, 8))).assign(label=y)
    if telling == "text":
        words[:, 0] = words[:, 1] = np.where(y, "super", "woful")
    else:
        table[0] += 6 * y
    table["text"] = list(map(" ".join, words))
    train, test = extracted("tfidf", read_object(table, {}), 200)
    assert KNeighborsClassifier(1).fit(train, y[:200]).score(test, y[200:]) > 0.85
    table.loc[200:, "text"] = "something else altogether"
    assert np.array_equal(extracted("tfidf", read_object(table, {}), 200)[0], train)


NOISE = np.random.default_rng(0).normal(size=(50, 100))


@pytest.mark.parametrize(
    ("samples", "kind", "expected"),
    [
        (DIGITS.data, "table", "standardised"),
        (DIGITS.data, "array", "raw"),
        (NOISE / np.linalg.norm(NOISE, axis=1, keepdims=True), "array", "raw"),
        *((NOISE[:, :n] * np.r_[20, [1] * (n - 1)], "array", "standardised") for n in (60, 61)),
        (np.c_[NOISE[:, 0] * 1e4, NOISE > 0], "array", "standardised"),
        (IMAGES, "images", "adaptive_pixels"),
        (np.zeros((2, 200, 200)), "images", "embeddings"),
        (np.zeros((2, 32, 32, 3)), "images", "embeddings"),
        (IMAGES, "video", "raw_pixels"),
    ],
)
def test_default_features_follow_the_kind_of_data(samples, kind, expected):
    assert default_features(Dataset.of(samples, kind=kind)) == expected


def test_pixels_without_antialiasing_are_single_pixels():
    images = np.random.default_rng(0).random((2, 9, 9), dtype=np.float32)
    rows = Pixels([3, 3], unit_norm=False, antialias=False).transform(images)
    assert np.array_equal(rows, images[:, 1::3, 1::3].reshape(2, 9))
