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
