import gzip
import io
import tarfile

import h5py
import numpy as np
import pytest
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from handful.core.errors import InputError
from handful.datasets.readers.any import read
from handful.datasets.readers.published import read_cifar10, read_idx

X, y = np.random.default_rng(0).integers(1, 9, (10, 6)).astype(float), np.array([1, -1] * 5)


def write_hdf5(path, **arrays):
    with h5py.File(path, "w") as file:
        file.update(arrays)


WRITERS = {
    "a.npz": lambda path: np.savez(path, X=X, y=y),
    "a.h5": lambda path: write_hdf5(path, data=X, target=y),
    "a.mat": lambda path: savemat(path, {"fea": X, "gnd": y[:, None].astype(float)}),
    "columns.mat": lambda path: savemat(path, {"X": X.T, "Y": y}),
    "v73.mat": lambda path: write_hdf5(path, X=X.T, y=y[None]),
    "stacked.npz": lambda path: np.savez(path, X=X[:, None], y=y),
    "a.libsvm": lambda path: dump_svmlight_file(X, y, str(path), zero_based=False),
    "no_ending": lambda path: dump_svmlight_file(X, y, str(path), zero_based=False),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_container(tmp_path, name):
    WRITERS[name](tmp_path / name)
    dataset = read(tmp_path / name)
    assert np.array_equal(dataset.samples, X)
    assert dataset.labels.tolist() == ["1", "-1"] * 5


def test_an_npy_has_no_labels(tmp_path):
    np.save(tmp_path / "a.npy", X)
    assert not read(tmp_path / "a.npy").is_labelled


def test_matlabs_images_come_upright(tmp_path):
    images = X.reshape(10, 2, 3).astype(np.uint8)
    savemat(tmp_path / "a.mat", {"X": [image.ravel("F") for image in images], "Y": y})
    assert np.array_equal(read(tmp_path / "a.mat", shape=(2, 3)).samples, images)


def test_pickles_are_never_loaded(tmp_path):
    np.savez(tmp_path / "a.npz", X=X, y=np.array([{}] * 10))
    with pytest.raises(InputError, match="pickle"):
        read(tmp_path / "a.npz")


def test_a_small_file_that_claims_a_huge_array_is_refused_before_it_is_read(tmp_path):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file.create_dataset("X", (10**8, 10**4), "f8", chunks=True)
    with pytest.raises(InputError, match="GB"):
        read(tmp_path / "a.h5")


@pytest.mark.parametrize(
    "ending", ["npz", "npy", "mat", "h5", "xlsx", "parquet", "arff", "libsvm", "zip", "mp4", "docx"]
)
def test_a_damaged_file_gets_one_line_that_names_it(tmp_path, ending):
    (tmp_path / f"a.{ending}").write_bytes(b"\x01not what the name says" * 20)
    with pytest.raises(InputError, match=rf"^a\.{ending}: [^\n]+$"):
        read(tmp_path / f"a.{ending}")


def test_idx(tmp_path):
    images, labels = X.reshape(10, 2, 3).astype(np.uint8), np.arange(10, dtype=np.uint8)
    for name, array in (("images", images), ("labels", labels)):
        header = bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes()
        (tmp_path / name).write_bytes(gzip.compress(header + array.tobytes()))
    dataset = read_idx(*[tmp_path / "images", tmp_path / "labels"] * 2)
    assert np.array_equal(dataset.samples[dataset.is_test], images)
    assert dataset.labels[:3].tolist() == ["0", "1", "2"]


def test_cifar_records_are_a_label_and_three_planes(tmp_path):
    image = np.random.default_rng(0).integers(256, size=(32, 32, 3), dtype=np.uint8)
    with tarfile.open(tmp_path / "cifar.tar.gz", "w:gz") as archive:
        for name, label in (("test_batch", 9), ("data_batch_1", 3)):
            record = bytes([label]) + b"".join(image[..., c].tobytes() for c in range(3))
            member = tarfile.TarInfo(f"cifar-10-batches-bin/{name}.bin")
            member.size = len(record)
            archive.addfile(member, io.BytesIO(record))
    dataset = read_cifar10(tmp_path / "cifar.tar.gz")
    assert (dataset.labels.tolist(), dataset.is_test.tolist()) == (["cat", "truck"], [False, True])
    assert np.array_equal(dataset.samples[0], image)


@pytest.mark.parametrize("names", ["x_{} y_{}", "{}_images {}_labels", "X{} Y{}", "{}/X {}/y"])
def test_arrays_that_are_named_for_their_split(tmp_path, names):
    parts = {"train": slice(4), "val": slice(4, 6), "test": slice(6, 10)}
    hot = np.eye(2)[(y + 1) // 2]
    arrays = {
        name.format(split): array[rows]
        for split, rows in parts.items()
        for name, array in zip(names.split(), (X, hot), strict=True)
    }
    np.savez(tmp_path / "a.npz", **arrays)
    dataset = read(tmp_path / "a.npz")
    assert np.array_equal(dataset.samples, X)
    assert (dataset.labels.tolist(), dataset.is_test.sum()) == (["1", "0"] * 5, 4)


def test_a_test_sets_images_are_scaled_as_the_training_sets(tmp_path):
    images = X.reshape(10, 2, 3) - 4
    np.save(tmp_path / "train.npy", images)
    np.save(tmp_path / "test.npy", [images[0], np.full((2, 3), -30)])
    samples = read(tmp_path / "train.npy", tmp_path / "test.npy").samples
    assert np.array_equal(samples[10], samples[0])


def test_libsvm_files_are_read_together(tmp_path):
    (tmp_path / "train.txt").write_text("0 qid:7 0:1 1:2\n1 qid:8 2:3\n")
    (tmp_path / "test.txt").write_text("1 qid:9 1:4 2:5 7:6\n")
    dataset = read(tmp_path / "train.txt", tmp_path / "test.txt")
    assert dataset.samples.tolist() == [[1, 2, 0], [0, 0, 3], [0, 4, 5]]
    assert (dataset.labels.tolist(), dataset.groups.tolist()) == (list("011"), list("789"))
    (tmp_path / "a.svm").write_text("0,3 1:2\n")
    with pytest.raises(InputError, match="not support multi-label"):
        read(tmp_path / "a.svm")


def test_matlab_stacks_images_along_the_last_axis(tmp_path):
    images = np.random.default_rng(0).integers(256, size=(7, 4, 4), dtype=np.uint8)
    for stored in (images, np.moveaxis(images, 0, -1)):
        savemat(tmp_path / "a.mat", {"images": stored})
        assert np.array_equal(read(tmp_path / "a.mat").samples, images)
    savemat(tmp_path / "a.mat", arrays := {"images": stored[:3]})
    with pytest.raises(InputError, match=r"3 images or 7\. Save a vector y"):
        read(tmp_path / "a.mat")
    savemat(tmp_path / "a.mat", arrays | {"y": np.full(7, np.nan)})
    assert np.array_equal(read(tmp_path / "a.mat").samples, images[:, :3])


def test_matlabs_text_labels(tmp_path):
    names, paths = ["benign", "bad"] * 5, [tmp_path / f"{n}.mat" for n in ("v5", "chars", "cells")]
    units = [np.array(list(map(ord, name)), np.uint16) for name in names]
    savemat(paths[0], {"X": X, "y": names})
    with h5py.File(paths[1], "w") as chars, h5py.File(paths[2], "w") as cells:
        chars["X"] = cells["X"] = X.T
        chars["y"] = np.array([np.pad(u, (0, 6 - len(u)), constant_values=32) for u in units]).T
        chars["y"].attrs["MATLAB_class"] = np.bytes_("char")
        stored = [cells.create_dataset(f"#refs#/{i}", data=u[:, None]) for i, u in enumerate(units)]
        cells.create_dataset("y", data=[[cell.ref for cell in stored]], dtype=h5py.ref_dtype)
    assert [read(path).labels.tolist() for path in paths] == [names] * 3
