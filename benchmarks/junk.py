"""Datasets whose junk is known. They need the mirror, in HANDFUL_DATA_MIRROR."""

import os
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image

import handful
from handful.core.linear import unit_rows
from handful.core.types import Array
from handful.datasets.contamination import contaminate
from handful.datasets.corruption import corrupt_images
from handful.datasets.features.embeddings import Embeddings
from handful.datasets.features.pixels import Pixels
from handful.datasets.readers.memory import read_object
from handful.evaluation.splits import draw_splits

LABEL_SETS = ("aggre_label", "random_label1", "worse_label")
_CIFAR_ROWS = 5000


def mirrored(name: str) -> Path:
    return Path(os.environ["HANDFUL_DATA_MIRROR"], name)


def cifar10n(label_set: str) -> tuple[Array, Array, Array]:
    """Return embeddings of the first images, people's labels, and which of those are wrong."""
    X = unit_rows(np.load(mirrored("cifar10n/dinov2_112px.npz"))["X"][:_CIFAR_ROWS])
    labels = pd.read_csv(mirrored("cifar10n/cifar10n_labels.csv"), nrows=_CIFAR_ROWS)
    return (
        X.astype(float),
        labels[label_set].to_numpy(),
        (labels[label_set] != labels.clean_label).to_numpy(),
    )


def cifair() -> tuple[Array, Array, Array]:
    """Return training and test embeddings, and which test images have a near-copy in training."""
    stored = np.load(mirrored("cifar10n/dinov2_112px.npz"))
    leaks = pd.read_csv(mirrored("cifair/duplicates_cifar10.csv")).TestID
    return unit_rows(stored["X"]), unit_rows(stored["X_test"]), np.isin(stored["index_test"], leaks)


def banking77() -> tuple[Array, Array]:
    """Return all-MiniLM-L6-v2's embeddings of the training questions, and their intents."""
    table = pd.read_csv(mirrored("banking77/train.csv"))
    X = Embeddings().prepare(read_object(table.text, {}))[0]
    return X.astype(float), pd.factorize(table.category, sort=True)[0]


def with_wrong_labels(X: Array, y: Array, kind: str, seed: int) -> tuple[Array, Array, Array]:
    """Change a tenth of the labels."""
    changes = contaminate(X, y, 0.1, np.random.RandomState(seed), kind)
    return X, changes.y, changes.is_outlier


def spoiled(name: str, per_class: int, kind: str, seed: int = 0) -> tuple[Array, Array, Array]:
    """Return pixels and labels of which a tenth is spoiled, and which ones are."""
    dataset, foreign = handful.load_dataset(name), handful.load_dataset("coil20").samples
    train, _ = next(draw_splits(dataset, seed, per_class=per_class))
    images, is_damage = dataset.samples[train], kind in ("foreign", "pixels", "occlusion")
    way = partial(corrupt_images, kind=kind, foreign=foreign) if is_damage else kind
    changes = contaminate(images, dataset.y[train], 0.1, np.random.RandomState(seed), way)
    if changes.samples is not None:
        images[changes.is_outlier] = changes.samples
    return Pixels().transform(images), changes.y, changes.is_outlier


def flowers_with_copies(folder: Path, seed: int) -> list[tuple[str, str, str]]:
    """Unpack the photographs and plant 150 copies. Return their kinds, and both files' names."""
    with zipfile.ZipFile(mirrored("flowers/flowers600.zip")) as archive:
        archive.extractall(folder)
    rng, planted = np.random.default_rng(seed), []
    for number, path in enumerate(rng.permutation(sorted(folder.rglob("*.jpg")))[:150]):
        kind, image = ("re-encoded", "resized", "cropped")[number % 3], Image.open(path)
        if kind == "resized":
            image = image.resize(np.round(rng.uniform(0.4, 1.5) * np.array(image.size)).astype(int))
        if kind == "cropped":  # Up to 6% from each side.
            cuts = rng.uniform(0, 0.06, (2, 2))
            image = image.crop((*(cuts[0] * image.size), *((1 - cuts[1]) * image.size)))
        image.save(copy := path.with_stem(f"{path.stem}_copy"), quality=int(rng.integers(25, 90)))
        planted.append((kind, *(file.relative_to(folder).as_posix() for file in (path, copy))))
    return planted
