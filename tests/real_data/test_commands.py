import numpy as np
import pandas as pd
import pytest
from PIL import Image

from handful.cli.main import main

pytestmark = pytest.mark.real_data


def select(path, out, *options):
    main(["select", str(path), "--out", str(out), *options])
    return pd.read_csv(out / "selected.csv")


@pytest.mark.parametrize(
    ("file", "classes"),
    [
        ("orl_images/att_faces.zip", 40),
        ("vehicle/vehicle.arff", 4),
        ("ionosphere/ionosphere.csv", 2),
    ],
)
def test_published_files_need_no_options(mirror, tmp_path, file, classes):
    counts = select(mirror / file, tmp_path, "--per-class", "2").label.value_counts()
    assert counts.tolist() == [2] * classes


def test_eight_key_frames_cover_all_six_shots(mirror, tmp_path):
    frames = select(mirror / "video_bikes/bikes.mp4", tmp_path, "--count", "8")["index"]
    assert len(frames) == 8
    assert len(set(np.searchsorted([30, 76, 137, 187, 242], frames, side="right"))) == 6


def test_embeddings_tell_photographs_apart(mirror, tmp_path, monkeypatch, capsys):
    pytest.importorskip("transformers")
    monkeypatch.setenv("HANDFUL_CACHE", str(tmp_path / "cache"))
    with np.load(mirror / "cifar10_subset/cifar10_test_jpeg.npz") as stored:
        images, labels = stored["X"][:200], stored["y"][:200]
    for row in np.flatnonzero(labels < 4):
        (folder := tmp_path / "photos" / str(labels[row])).mkdir(parents=True, exist_ok=True)
        Image.fromarray(images[row]).save(folder / f"{row}.png")
    accuracy = {}
    for features in ("pixels", "embeddings"):
        select(tmp_path / "photos", tmp_path / "out", "--per-class", "2", "--features", features)
        accuracy[features] = float(capsys.readouterr().out.split("samples: ")[1].split("%")[0])
    assert accuracy["embeddings"] > max(70, accuracy["pixels"] + 20)
