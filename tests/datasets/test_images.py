import os
import shutil
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
import tifffile
from PIL import Image, ImageOps
from support import AWKWARD, image_records, write_digits

from handful.core.errors import InputError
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
    for level in (40, 54, 110):
        Image.fromarray(np.full((8, 8), level, np.uint16)).save(tmp_path / f"{level}.tif")
    assert read(tmp_path).samples[:, 0, 0].tolist() == [0, 51, 255]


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


RAMP = np.linspace(0, 1, 64).reshape(8, 8)


@pytest.mark.parametrize(
    "values",
    [
        (2000 * RAMP - 1000).astype(np.int16),
        (RAMP / 1000).astype(np.float32),
        (RAMP * 1.02).astype(np.float32),
        np.dstack([4095 * RAMP] * 3).astype(np.uint16),
    ],
    ids=["signed", "small floats", "just over 1", "12-bit colour"],
)
def test_deep_images_keep_their_contrast(tmp_path, values):
    tifffile.imwrite(tmp_path / "a.tif", values)
    assert np.abs(read(tmp_path).samples[0] - 255 * RAMP).max() < 1


def test_a_test_set_of_deep_images_is_scaled_as_the_training_set(tmp_path):
    for name, top in (("a", 1000), ("b", 500)):
        (tmp_path / name).mkdir()
        tifffile.imwrite(tmp_path / name / "0.tif", (top * RAMP).astype(np.uint16))
    assert read(tmp_path / "a", tmp_path / "b").samples[:, -1, -1].tolist() == [255, 128]


def test_white_icons_read_as_black_ones(tmp_path):
    for ink in (0, 255):
        icon = np.dstack([np.full((8, 8, 3), ink), 255 * (RAMP > 0.5)]).astype(np.uint8)
        Image.fromarray(icon).save(tmp_path / f"{ink}.png")
    assert (read(tmp_path).samples == 255 * (RAMP <= 0.5)).all()


def test_each_page_of_a_tiff_is_a_sample(tmp_path):
    pages = [Image.new("L", (8, 8), level) for level in (10, 20, 30)]
    preview = Image.new("L", (2, 2))
    pages[0].save(tmp_path / "a.tif", save_all=True, append_images=[*pages[1:], preview])
    dataset = read(tmp_path)
    assert (dataset.samples[:, 0, 0].tolist(), dataset.ids[2]) == ([10, 20, 30], "a.tif#page=3")


@pytest.mark.parametrize("ending", ["jpg", "png", "tif"])
@pytest.mark.parametrize("turn", range(2, 9))
def test_every_turn_is_as_pillow_makes_it(tmp_path, ending, turn):
    (exif := Image.Exif())[0x0112] = turn
    Image.fromarray((255 * RAMP[:6]).astype(np.uint8)).save(
        path := tmp_path / f"a.{ending}", exif=exif
    )
    with path.open("rb") as file:
        assert np.array_equal(read(tmp_path).samples[0], ImageOps.exif_transpose(Image.open(file)))


def test_no_one_file_stops_a_folder(tmp_path):
    image, exif = Image.fromarray((255 * RAMP).astype(np.uint8)), Image.Exif()
    exif[0x0112], exif[0x010F] = 3, "text"
    # The maker's name becomes the resolution, which should be a number.
    image.save(tmp_path / "odd.jpg", exif=exif.tobytes().replace(b"\x01\x0f", b"\x01\x1a"))
    image.save(broken := tmp_path / "broken.avif")
    broken.write_bytes(broken.read_bytes()[:-20] + bytes(20 * [255]))
    dataset = read(tmp_path)
    assert dataset.samples[-1, 0, 0] > 200
    assert len(dataset) + len(dataset.skipped) == 2


def test_images_in_parquet_read_like_their_folder(tmp_path):
    paths = write_digits(tmp_path / "plain", "ab", 4)
    table = pd.DataFrame({"img": image_records(paths), "label": [p.parent.name for p in paths]})
    table.to_parquet(tmp_path / "t.parquet")
    packed, plain = read(tmp_path / "t.parquet"), read(tmp_path / "plain")
    assert np.array_equal(packed.samples, plain.samples)
    assert (packed.labels.tolist(), packed.ids[0]) == (plain.labels.tolist(), "0-0.png")


def test_a_pale_image_that_is_opaque_stays_pale(tmp_path):
    Image.new("RGBA", (8, 8), (240, 240, 240, 255)).save(tmp_path / "a.png")
    assert (read(tmp_path).samples == 240).all()
