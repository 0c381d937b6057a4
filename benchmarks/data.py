"""The data of the benchmarks, and of the tests on real data."""

import numpy as np

import handful
from handful.core.linear import unit_rows
from handful.core.types import Array
from handful.datasets.dataset import as_fractions
from handful.datasets.features.columns import Standardised
from handful.evaluation.splits import draw_splits

SMALL_TABLES = ("wine", "sonar", "ionosphere", "heart", "vehicle", "wdbc", "iris", "glass", "pima")


def rows_of(samples: Array) -> Array:
    return as_fractions(samples).reshape(len(samples), -1).astype(np.float64)


def load(name: str) -> tuple[Array, Array]:
    """Return all rows, with pixels from 0 to 1, and their class codes."""
    dataset = handful.load_dataset(name)
    return rows_of(dataset.samples), dataset.y


def standardised(name: str) -> tuple[Array, Array]:
    X, y = load(name)
    return Standardised().fit_transform(X), y


def split(name: str, seed: int = 0, *, unit: bool = True, **rule: object) -> list[Array]:
    """Return X, y, X_test and y_test; without a rule, of the standard split."""
    dataset = handful.load_dataset(name)
    train, test = next(draw_splits(dataset, seed, **(rule or {"standard": True})))
    X, X_test = (rows_of(dataset.samples[rows]) for rows in (train, test))
    if unit:
        X, X_test = unit_rows(X), unit_rows(X_test)
    return [X, dataset.y[train], X_test, dataset.y[test]]


def dirty_fashion(seed: int) -> list[Array]:
    """Return 7,000 images, their labels and which are junk; then 2,000 test images and labels.

    70 are noise, 35 blank, 70 inverted and 140 relabelled; 35 more are copies, and no junk.
    """
    fashion, rng = handful.load_dataset("fashion_mnist"), np.random.default_rng(seed)
    rows, test = next(draw_splits(fashion, seed, standard=True, per_class=700))
    images, y = fashion.samples[rows], fashion.y[rows]
    parts = np.split(rng.permutation(len(y)), np.cumsum([70, 35, 70, 140, 35, 35]))
    noise, blank, inverted, relabelled, copies, originals, _ = parts
    images[noise] = rng.integers(256, size=images[noise].shape)
    images[blank], images[inverted] = 0, 255 - images[inverted]
    y[relabelled] = (y[relabelled] + rng.integers(1, 10, len(relabelled))) % 10
    images[copies], y[copies] = images[originals], y[originals]
    is_junk = np.isin(np.arange(len(y)), np.concatenate(parts[:4]))
    return [images, y, is_junk, fashion.samples[test[:2000]], fashion.y[test[:2000]]]


def mixture(n_samples: int, n_features: int = 64) -> Array:
    """Twenty Gaussian clusters with a decaying spectrum, as embeddings have."""
    rng = np.random.default_rng(0)
    X, centres = rng.normal(size=(n_samples, n_features)), rng.normal(size=(20, n_features))
    for cluster, centre in enumerate(centres):
        X[cluster::20] += centre
    X /= np.sqrt(1 + np.arange(n_features))
    return X


def classes(n_samples: int, n_features: int, n_classes: int) -> tuple[Array, Array]:
    """Overlapping Gaussian classes of one size, in single precision and in no order."""
    rng = np.random.default_rng(1)
    y = rng.permutation(np.arange(n_samples) % n_classes)
    X = rng.standard_normal((n_samples, n_features), dtype=np.float32)
    for label, centre in enumerate(rng.normal(0, 4 / n_features**0.5, (n_classes, n_features))):
        X[y == label] += centre
    return X, y
