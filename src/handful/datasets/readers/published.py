"""Readers of the layouts that only a published dataset has."""

import gzip
import tarfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image

from handful.core.types import Array
from handful.datasets.dataset import Dataset

_CIFAR_CLASSES = "airplane automobile bird cat deer dog frog horse ship truck"


def read_idx(images: Path, labels: Path, test_images: Path, test_labels: Path) -> Dataset:
    """Read MNIST's four gzipped IDX files."""
    test = Dataset.of(_idx_array(test_images), _idx_array(test_labels))
    return Dataset.of(_idx_array(images), _idx_array(labels)).with_test_set(test)


def _idx_array(path: Path) -> Array:
    content = gzip.decompress(path.read_bytes())
    shape = np.frombuffer(content, ">u4", count=content[3], offset=4)
    return np.frombuffer(content, np.uint8, offset=4 + shape.nbytes).reshape(shape)


def read_cifar10(path: Path) -> Dataset:
    """Read the binary edition: each record is a label byte, then a red, green and blue plane."""
    batches = {}
    with tarfile.open(path) as archive:
        for member in archive:
            if member.name.endswith(".bin") and (file := archive.extractfile(member)):
                records = np.frombuffer(file.read(), np.uint8).reshape(-1, 1 + 3 * 32 * 32)
                batches[Path(member.name).stem] = records

    def decode(records: Array) -> Dataset:
        images = records[:, 1:].reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1)
        return Dataset.of(images, np.array(_CIFAR_CLASSES.split())[records[:, 0]])

    test = decode(batches.pop("test_batch"))
    return decode(np.concatenate([batches[name] for name in sorted(batches)])).with_test_set(test)


def read_textures(*paths: Path, n_train: int, n_test: int, side: int = 12) -> Dataset:
    """Cut random patches: for training from each texture's left half, for testing its right."""
    textures = np.stack([np.asarray(Image.open(path).convert("L")) for path in paths])
    rng = np.random.default_rng(0)

    def patches(halves: Array, count: int) -> Dataset:
        windows = np.lib.stride_tricks.sliding_window_view(halves, (side, side), axis=(1, 2))
        which = np.arange(count) % len(paths)
        tops, lefts = (rng.integers(limit, size=count) for limit in windows.shape[1:3])
        return Dataset.of(windows[which, tops, lefts], np.array([p.stem for p in paths])[which])

    left, right = np.array_split(textures, 2, axis=2)
    return patches(left, n_train).with_test_set(patches(right, n_test))


def read_mfeat(path: Path) -> Dataset:
    """Its header numbers the columns, and names the label's 0 again."""
    rows = np.loadtxt(path, delimiter=",", skiprows=1)
    return Dataset.of(rows[:, :-1], rows[:, -1].astype(int))


def read_mice(path: Path) -> Dataset:
    """Keep the proteins, since the other columns spell the class. Row 309_1 is of mouse 309."""
    table = pd.read_csv(path)
    dataset = Dataset.of(table.filter(regex="_N$").to_numpy(), table["class"].to_numpy(str))
    return replace(dataset, groups=table.MouseID.str.partition("_")[0].to_numpy(str))


def read_semeion(path: Path) -> Dataset:
    """Each row is 256 pixels, then a bit for each class."""
    rows = np.loadtxt(path)
    return Dataset.of(rows[:, :256].reshape(-1, 16, 16), rows[:, 256:].argmax(axis=1))


def read_yeast(path: Path) -> Dataset:
    """Its rows are the original's, without the commas that ARFF asks for."""
    rows = pd.read_csv(path, sep=r"\s+", comment="@", header=None).to_numpy()
    return Dataset.of(rows[:, 1:-1].astype(float), rows[:, -1].astype(str))
