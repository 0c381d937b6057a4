"""Offline datasets: those that come with scikit-learn, and two made from its photographs."""

from dataclasses import replace

import numpy as np
from sklearn import datasets

from handful.datasets.dataset import Dataset

_FRAMES_PER_SECOND = 25
# The photograph, the top left corner, the pan in pixels per frame, and the number of frames.
_SHOTS = (
    (0, (60, 60), (0, 1), 70),
    (1, (130, 230), (0, 1), 12),
    (0, (290, 300), (0, 2), 45),
    (1, (10, 10), (1, 1), 90),
    (0, (170, 420), (0, 1), 8),
    (1, (280, 150), (0, 2), 25),
)


def read_sklearn(name: str) -> Dataset:
    """Read `digits`, `iris`, `wine`, `breast_cancer` or `diabetes`."""
    bunch = getattr(datasets, f"load_{name}")()
    if "target_names" not in bunch:
        return Dataset.of(bunch.data, bunch.target, "table", "number")
    labels = np.asarray(bunch.target_names)[bunch.target]
    if "images" in bunch:
        return Dataset.of((bunch.images / 16).astype(np.float32), labels)
    return Dataset.of(bunch.data, labels, "table")


def photo_patches(side: int = 32, count: int = 2000) -> Dataset:
    """Cut random squares from the photographs, labelled by photograph."""
    photos, rng = np.stack(datasets.load_sample_images().images), np.random.default_rng(0)
    photos = photos[:, ::2, ::2]
    which = np.arange(count) % len(photos)
    tops, lefts = (rng.integers(limit - side, size=count) for limit in photos.shape[1:3])
    corners = zip(which, tops, lefts, strict=True)
    return Dataset.of(
        np.stack([photos[i, t : t + side, x : x + side] for i, t, x in corners]), which
    )


def photo_film() -> Dataset:
    """Pan across the photographs in six shots of very unequal length, labelled by shot."""
    photos = datasets.load_sample_images().images
    frames, shots = [], []
    for shot, (photo, corner, pan, length) in enumerate(_SHOTS, start=1):
        for top, left in np.array(corner) + np.outer(np.arange(length), pan):
            frames.append(photos[photo][top : top + 120 : 3, left : left + 180 : 3])
            shots.append(shot)
    film = Dataset.of(np.stack(frames), np.array(shots))
    return replace(film, times=np.arange(len(film)) / _FRAMES_PER_SECOND)
