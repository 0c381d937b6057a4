import os
import shutil
import sys
import zipfile

import numpy as np
import pytest
from PIL import Image
from support import AWKWARD, write_digits, write_video

from handful.core.errors import InputError
from handful.datasets.readers import video
from handful.datasets.readers.any import read


def test_a_photo_folder_as_it_really_is(tmp_path):
    picture = np.zeros((40, 60), np.uint8)
    picture[:20, :30], picture[20:] = 240, 100
    upright, folder = Image.fromarray(picture), tmp_path / "cats"
    folder.mkdir()
    (tmp_path / "dogs").mkdir()
    upright.save(tmp_path / "dogs" / "plain.png")
    upright.resize((600, 400), Image.Resampling.NEAREST).convert("RGB").save(folder / "big.JPG")
    upright.convert("RGBA").save(folder / "alpha.png")
    Image.fromarray(picture.astype(np.uint16) * 257).save(folder / "deep.png")
    (exif := Image.Exif())[0x0112] = 6
    upright.rotate(90, expand=True).save(folder / "turned.jpg", exif=exif)
    (folder / "cut.jpg").write_bytes((folder / "big.JPG").read_bytes()[:2000])
    for clutter in (".DS_Store", "Thumbs.db", "._big.JPG"):
        (folder / clutter).write_bytes(b"clutter")

    dataset = read(tmp_path, size=60)
    assert dataset.labels.tolist() == ["cats"] * 4 + ["dogs"]
    assert np.abs(dataset.samples.astype(int) - picture).mean(axis=(1, 2)).max() < 3
    ((position, name, _, reason),) = dataset.skipped
    assert (position, name) == (2, "cats/cut.jpg")
    assert "truncated" in reason


@pytest.mark.parametrize("format", ["zip", "gztar"])
def test_an_archive_reads_like_its_folder(tmp_path, format):
    write_digits(tmp_path / "top" / "photos", AWKWARD)
    packed = read(tmp_path / shutil.make_archive(tmp_path / "a", format, tmp_path / "top"))
    plain = read(tmp_path / "top" / "photos")
    assert np.array_equal(packed.samples, plain.samples)
    assert packed.labels.tolist() == plain.labels.tolist()
    assert set(plain.classes) == set(AWKWARD)


def test_a_flat_folder_has_no_labels_and_train_and_test_are_no_classes(tmp_path):
    write_digits(tmp_path / "train", "ab", 3)
    write_digits(tmp_path / "test", "ab", 1)
    assert not read(tmp_path / "train" / "a").is_labelled
    shutil.copy(tmp_path / "test" / "a" / "0-0.png", tmp_path / "preview.png")
    dataset = read(tmp_path)
    assert (set(dataset.classes), dataset.is_test.sum()) == ({"", "a", "b"}, 2)
    shutil.rmtree(tmp_path / "test" / "a")
    assert read(tmp_path / "train", tmp_path / "test").labels[-1] == "b"
    with pytest.raises(InputError, match="test set of its own"):
        read(tmp_path, tmp_path / "test")


def test_dim_sixteen_bit_images_keep_their_contrast_and_their_order(tmp_path):
    for level in (40, 110):
        Image.fromarray(np.full((8, 8), level, np.uint16)).save(tmp_path / f"{level}.tif")
    assert read(tmp_path).samples[:, 0, 0].tolist() == [80, 221]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
def test_a_file_name_that_is_not_utf8(tmp_path):
    (path,) = write_digits(tmp_path, "a", 1)
    path.rename(tmp_path / os.fsdecode(b"caf\xe9.png"))
    assert read(tmp_path).ids.tolist() == [r"caf\xe9.png"]


@pytest.mark.parametrize("name", ["../out.png", "/out.png", "a\\..\\..\\out.png"])
def test_a_member_that_points_outside_is_refused(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(name, b"x")
    with pytest.raises(InputError, match="points outside"):
        read(tmp_path / "a.zip")


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.png", bytes(101_000_000))
    with pytest.raises(InputError, match="past the limit"):
        read(tmp_path / "a.zip")


def test_an_image_past_the_limit_is_rejected_undecoded(tmp_path):
    write_digits(tmp_path, "a", 2)
    Image.new("1", (12_000, 11_000)).save(tmp_path / "a" / "huge.png")
    assert read(tmp_path).skipped[0].reason.startswith("too large")


def test_a_long_video_is_thinned_and_keeps_its_times(tmp_path, monkeypatch):
    monkeypatch.setattr(video, "MAX_FRAMES", 10)
    write_video(tmp_path / "a.mp4", [np.full((32, 48, 3), 8 * i, np.uint8) for i in range(30)])
    dataset = read(tmp_path / "a.mp4")
    assert dataset.positions.tolist() == list(range(0, 30, 4))
    assert dataset.times == pytest.approx(dataset.positions / 25)
    assert dataset.samples.mean(axis=(1, 2, 3)) == pytest.approx(8 * dataset.positions, abs=4)
    assert dataset.ids[1] == "0:00:00.160"
