"""Each of these runs Handful on a large input, on all cores."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image

import handful
from benchmarks import data
from benchmarks.measuring import Row, isolated, peak_megabytes, timed
from handful.core.linear import leading_components


def _with_memory(work: str, taken: float, note: str = "") -> Row:
    return Row(work, taken, note=note, megabytes=peak_megabytes())


def smrs_on_fashion() -> Iterator[Row]:
    X = data.split("fashion_mnist", unit=False)[0]
    product, _ = timed(lambda: X.T @ X, 5)
    ours, result = timed(lambda: handful.solve_smrs(X), 3)
    work = "SMRS, Fashion-MNIST 60,000 × 784"
    yield Row(work, ours, "one product X'X", product, f"gap {result.gap:.0e}", peak_megabytes())


def million_rows() -> Iterator[Row]:
    def measure(selector: handful.Selector) -> dict[str, float]:
        X = data.mixture(1_000_000)
        selector.fit(X[:2000])
        tenth, whole = (timed(partial(selector.fit, rows), 3)[0] for rows in (X[:100_000], X))
        return {"tenth": tenth, "whole": whole, "memory": peak_megabytes()}

    for name, selector in (("SMRS", handful.SMRS(100)), ("D-SMRS", handful.DSMRS(100))):
        found = isolated(partial(measure, selector))
        work = f"{name}, 100 of 1,000,000 × 64"
        yield Row(work, found["whole"], "100,000 rows", found["tenth"], megabytes=found["memory"])


def margin_on_mnist() -> Iterator[Row]:
    X, y, X_test, y_test = data.split("mnist")

    def accuracy(selector: handful.Selector) -> float:
        return (
            handful.NearestNeighbour()
            .fit(X[selector.indices_], y[selector.indices_])
            .score(X_test, y_test)
        )

    ours, margin = timed(lambda: handful.MarginSelector(50).fit(X, y))
    row = _with_memory("MarginSelector, all of MNIST, 50 per class", ours)
    theirs, medoids = timed(lambda: handful.KMedoids(50).fit(X, y))
    note = f"NN accuracy {accuracy(margin):.1%} against {accuracy(medoids):.1%}"
    yield row._replace(peer="k-medoids", peer_seconds=theirs, note=note)


def editing_on_letter() -> Iterator[Row]:
    X, y = data.split("letter", unit=False)[:2]
    for rule in (handful.ENN(), handful.DROP3(), handful.FCNN()):
        rule.fit(X[:500], y[:500])
        taken, _ = timed(partial(rule.fit, X, y))
        work, kept = f"{type(rule).__name__}, Letter 16,000", f"keeps {len(rule.indices_):,}"
        yield Row(work, taken, note=kept)


def mgml_on_letter() -> Iterator[Row]:
    X, y, X_test, y_test = data.split("letter", unit=False)
    taken, model = timed(lambda: handful.MGML().fit(X, y))
    yield _with_memory("MGML, Letter 16,000", taken, f"accuracy {model.score(X_test, y_test):.1%}")


def sdl_on_mnist() -> Iterator[Row]:
    X, y, X_test, y_test = data.split("mnist")
    taken, model = timed(lambda: handful.SDL(32, multiclass="pairwise").fit(X, y))
    note = f"test error {1 - model.score(X_test, y_test):.2%}"
    yield _with_memory("SDL, pairwise, all of MNIST", taken, note)


def plcp_on_mnist() -> Iterator[Row]:
    mnist, rng = handful.load_dataset("mnist"), np.random.default_rng(0)
    X = leading_components(mnist.samples.reshape(len(mnist), -1).astype(np.float32), 50)
    given = np.full(len(X), -1)
    for class_id in range(10):
        given[rng.choice(np.flatnonzero(mnist.y == class_id), 10, replace=False)] = class_id
    taken, spread = timed(lambda: handful.PLCP().fit(X, given).transduction_)
    accuracy = np.mean((spread == mnist.y)[given < 0])
    work = "PLCP, 70,000 MNIST images (PCA-50), 100 labels"
    yield _with_memory(work, taken, f"accuracy {accuracy:.1%}")


def select_on_letter() -> Iterator[Row]:
    X, y = data.split("letter", unit=False)[:2]
    frame = pd.DataFrame(X).add_prefix("f").assign(label=y)
    handful.select(frame.head(500), per_class=2)  # Loads the compiled code.
    ours, result = timed(lambda: handful.select(frame, per_class=10))
    with tempfile.TemporaryDirectory() as scratch:
        frame.to_csv(path := Path(scratch, "letter.csv"), index=False)
        command = [sys.executable, "-m", "handful", "select", path, "--per-class", "10"]
        theirs, _ = timed(lambda: subprocess.check_output([*command, "--out", scratch]))
        is_same = np.array_equal(pd.read_csv(f"{scratch}/selected.csv")["index"], result.indices)
    work, note = (
        "handful.select, Letter 16,000 as a DataFrame",
        "the same picks" if is_same else "other picks",
    )
    yield Row(work, ours, "the command, with its report", theirs, note, peak_megabytes())


def select_on_dirty_fashion() -> Iterator[Row]:
    images, y, is_junk, *_ = data.dirty_fashion(0)
    script = (
        "from handful.cli.main import main; main(); "
        "from benchmarks.measuring import peak_megabytes; print(peak_megabytes())"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for row, image in enumerate(images):
            (folder := Path(scratch, "images", str(y[row]))).mkdir(parents=True, exist_ok=True)
            Image.fromarray(image).save(folder / f"{row}.png")
        arguments = ["select", f"{scratch}/images", "--per-class", "25", "--out", f"{scratch}/out"]
        taken, said = timed(
            lambda: subprocess.check_output([sys.executable, "-c", script, *arguments])
        )
        ids = pd.read_csv(f"{scratch}/out/selected.csv").id
    junk, memory = sum(is_junk[int(Path(i).stem)] for i in ids), float(said.split()[-1])
    work = "handful select, Dirty Fashion as 7,000 PNG files"
    yield Row(work, taken, note=f"{junk} junk among {len(ids)} picks", megabytes=memory)


def help_text() -> Iterator[Row]:
    taken, _ = timed(
        lambda: subprocess.check_output([sys.executable, "-m", "handful", "--help"]), 5
    )
    yield Row("handful --help", taken)


ALL = [
    *(smrs_on_fashion, million_rows, margin_on_mnist, editing_on_letter),
    *(
        mgml_on_letter,
        sdl_on_mnist,
        plcp_on_mnist,
        select_on_letter,
        select_on_dirty_fashion,
        help_text,
    ),
]
