"""Input that is too large is refused by its header, and long steps say how long they will take."""

import io
import logging
import resource
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from support import HANDFUL

from handful.core import progress
from handful.core.graph import neighbour_graph
from handful.datasets.dataset import Dataset
from handful.datasets.features.defaults import default_features


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this limit.")
@pytest.mark.parametrize("command", [["audit"], ["select", "--count", "9"]])
def test_an_array_past_a_ulimit_is_refused_before_it_is_read(tmp_path, command):
    header = {"descr": "<f4", "fortran_order": False, "shape": (100_000, 384)}
    with zipfile.ZipFile(tmp_path / "a.npz", "w") as archive, archive.open("X.npy", "w") as member:
        np.lib.format.write_array_header_1_0(member, header)  # To read on would be another error.
    done = subprocess.run(
        [*HANDFUL, *command, "a.npz", "--out", "out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert "a.npz: Reading it needs about 0.9 GB, over the limit of 0.5 GB" in done.stderr


def test_a_long_step_shows_the_time_left_on_a_terminal(monkeypatch, caplog):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", Terminal())
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    X = np.random.default_rng(0).normal(size=(9000, 2))
    neighbour_graph(X, 3)
    assert sys.stderr.getvalue() == ""
    with caplog.at_level(logging.INFO, "handful"):
        neighbour_graph(X, 3)
    assert "Finding neighbours" in sys.stderr.getvalue()
    assert " left" in sys.stderr.getvalue()


def test_principal_components_keep_their_scale():
    scores = PCA(30).fit_transform(load_digits().data)
    assert default_features(Dataset.of(scores[::2])) == "raw"
    shuffled = scores[:, np.random.default_rng(0).permutation(30)]
    assert default_features(Dataset.of(shuffled)) == "standardised"
    assert default_features(Dataset.of(scores + 5 * scores.std(axis=0))) == "standardised"
