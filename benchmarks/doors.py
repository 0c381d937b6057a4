"""What users run, beside its rivals, on one thread."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris
from sklearn.svm import SVC

import handful
from benchmarks import data
from benchmarks.measuring import ROOT, Row, command_use, peer, released, timed
from handful.core.linear import leading_components

HANDFUL = [sys.executable, "-m", "handful"]


def selectors_on_mnist() -> Iterator[Row]:
    X, y, X_test, y_test = data.split("mnist", unit=False)
    members = [np.flatnonzero(y == label) for label in range(10)]
    found = [peer("fasterpam", X=X[rows], count=50) for rows in members]
    theirs = sum(one["seconds"] for one in found)
    medoids = np.concatenate([r[one["medoids"]] for r, one in zip(members, found, strict=True)])

    def loss(picks: np.ndarray) -> float:
        return sum(cdist(X[r], X[np.intersect1d(picks, r)]).min(axis=1).sum() for r in members)

    def accuracy(picks: np.ndarray) -> float:
        return SVC(C=10).fit(X[picks], y[picks]).score(X_test, y_test)

    ours, selector = timed(lambda: handful.KMedoids(50).fit(X, y))
    note = f"{loss(selector.indices_) / loss(medoids):.4f} of its loss"
    yield Row("KMedoids, MNIST, 50 per class", ours, "kmedoids' FasterPAM", theirs, note)
    ours, selector = timed(lambda: handful.TailoredSelector("svm", 50).fit(X, y))
    note = f"SVM accuracy {accuracy(selector.indices_):.1%} against {accuracy(medoids):.1%}"
    yield Row("TailoredSelector for an SVM, the same", ours, "kmedoids' FasterPAM", theirs, note)


def commands_on_components() -> Iterator[Row]:
    X, y = data.split("mnist", unit=False)[:2]
    X, work = leading_components(X, 384).astype(np.float32), "MNIST's components, 60,000 × 384"
    theirs = peer("cleanlab_datalab", X=X, y=y)["seconds"]
    ours = timed(lambda: handful.audit(X, y).issues)[0]
    yield Row(f"handful.audit, {work}", ours, "cleanlab's Datalab", theirs)
    with tempfile.TemporaryDirectory() as folder:
        np.savez(Path(folder, "a.npz"), X=X, y=y)
        ours = command_use([*HANDFUL, "audit", "a.npz", "--out", "checked"], ROOT, folder)[0]
        note = "ours includes the start, the reading and the report"
        yield Row("handful audit, the same as a file", ours, "cleanlab's Datalab", theirs, note)
        yield _select("handful select, the same file, 25 per class", folder, "a.npz", 25)


def select_on_iris() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        load_iris(as_frame=True).frame.to_csv(Path(folder, "iris.csv"), index=False)
        yield _select("handful select, iris, 5 per class", folder, "iris.csv", 5, repeats=5)


def _select(work: str, folder: str, file: str, count: int, repeats: int = 1) -> Row:
    def seconds(top: Path) -> float:
        command = [*HANDFUL, "select", file, "--per-class", str(count), "--out", top.name]
        return float(np.median([command_use(command, top, folder)[0] for _ in range(repeats)]))

    note = "0.1.0 chooses and measures for 1-NN alone"
    return Row(work, seconds(ROOT), "Handful 0.1.0", seconds(released()), note)


ALL = [select_on_iris, selectors_on_mnist, commands_on_components]
