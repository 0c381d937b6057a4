import zipfile

import numpy as np
import pandas as pd
import pytest

import handful
from handful.cli.main import main
from handful.datasets.readers.any import read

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


def test_photographs_need_no_options(mirror, tmp_path):
    """A tenth of the flowers; `python -m benchmarks.quality embeddings` measures them all."""
    with zipfile.ZipFile(mirror / "flowers/flowers600.zip") as archive:
        archive.extractall(tmp_path, [n for n in archive.namelist() if n.endswith(".jpg")][::10])
    options = {"per_class": 2, "method": "kmedoids"}
    ours, pixels = (handful.select(tmp_path, features=f, **options) for f in (None, "pixels"))
    assert ours.cost.value[0] > 0.8 > 0.5 > pixels.cost.value[0]


def test_questions_need_no_options(mirror):
    """Eight of the intents, likewise."""
    train, test = (pd.read_csv(mirror / f"banking77/{name}.csv") for name in ("train", "test"))
    train, test = (t[t.category.isin(test.category.unique()[::10])] for t in (train[::2], test))
    assert handful.select(train, test=test, per_class=5).cost.value[0] > 0.93


@pytest.mark.parametrize(
    ("file", "label", "n_columns"),
    [
        ("adult_test/adult-test.csv", None, 14),
        ("bank_marketing/bank-additional.csv", None, 20),
        ("online_shoppers/online_shoppers_intention.csv", "Revenue", 17),
    ],
)
def test_real_tables_keep_every_column(mirror, file, label, n_columns):
    dataset = read(mirror / file, label=label)
    assert (len(dataset.schema), len(dataset.classes)) == (n_columns, 2)
