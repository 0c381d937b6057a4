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
from benchmarks.measuring import Row, isolated, peak_megabytes, seconds, timed
from handful.core.linear import leading_components


def _within(
    work: str, taken: float, limits: tuple[float, float], note: str, ok: bool = True
) -> Row:
    memory, target = peak_megabytes(), f"{limits[0]:g} s, {limits[1]:,g} MB"
    is_met = bool(ok and taken < limits[0] and memory < limits[1])
    return Row(work, f"{seconds(taken)}, {memory:,.0f} MB", "", note, target, is_met)


def smrs_on_fashion() -> Iterator[Row]:
    X = data.split("fashion_mnist", unit=False)[0]
    product, _ = timed(lambda: X.T @ X, 5)
    ours, result = timed(lambda: handful.solve_smrs(X), 3)
    note = f"{ours / product:.1f} products; gap {result.gap:.0e}"
    peer = f"one X'X: {seconds(product)}"
    work = "SMRS, Fashion-MNIST 60,000 × 784"
    yield Row(work, seconds(ours), peer, note, "8 products", ours <= 8 * product)


def million_rows() -> Iterator[Row]:
    def measure(selector: handful.Selector) -> dict[str, float]:
        X = data.mixture(1_000_000)
        selector.fit(X[:2000])
        tenth, whole = (timed(partial(selector.fit, rows), 3)[0] for rows in (X[:100_000], X))
        return {"tenth": tenth, "whole": whole, "memory": peak_megabytes(), "input": X.nbytes / 1e6}

    for name, selector in (("SMRS", handful.SMRS(100)), ("D-SMRS", handful.DSMRS(100))):
        found = isolated(partial(measure, selector))
        growth, limit = found["whole"] / found["tenth"], 3 * found["input"] + 300
        yield Row(
            f"{name}, 100 of 1,000,000 × 64",
            f"{seconds(found['whole'])}, {found['memory']:,.0f} MB",
            f"100,000 rows: {seconds(found['tenth'])}",
            f"{growth:.1f}× the time",
            f"15×, {limit:,.0f} MB",
            growth <= 15 and found["memory"] < limit,
        )


def margin_on_mnist() -> Iterator[Row]:
    X, y, X_test, y_test = data.split("mnist")

    def accuracy(selector: handful.Selector) -> float:
        return (
            handful.NearestNeighbour()
            .fit(X[selector.indices_], y[selector.indices_])
            .score(X_test, y_test)
        )

    ours, margin = timed(lambda: handful.MarginSelector(50).fit(X, y))
    row = _within("MarginSelector, all of MNIST, 50 a class", ours, (180, 2000), "")
    theirs, medoids = timed(lambda: handful.KMedoids(50).fit(X, y))
    scores = accuracy(margin), accuracy(medoids)
    yield row._replace(
        peer=f"k-medoids: {seconds(theirs)}",
        result="NN accuracy {:.1%} against {:.1%}".format(*scores),
        target=f"{row.target}, 2 points",
        is_met=row.is_met and scores[0] >= scores[1] + 0.02,
    )


def editing_on_letter() -> Iterator[Row]:
    X, y = data.split("letter", unit=False)[:2]
    for rule in (handful.ENN(), handful.DROP3(), handful.FCNN()):
        rule.fit(X[:500], y[:500])
        taken, _ = timed(partial(rule.fit, X, y))
        work, kept = f"{type(rule).__name__}, Letter 16,000", f"keeps {len(rule.indices_):,}"
        yield Row(work, seconds(taken), "", kept, "20 s", taken < 20)


def mgml_on_letter() -> Iterator[Row]:
    X, y, X_test, y_test = data.split("letter", unit=False)
    taken, model = timed(lambda: handful.MGML().fit(X, y))
    yield _within(
        "MGML, Letter 16,000", taken, (60, 1000), f"accuracy {model.score(X_test, y_test):.1%}"
    )


def sdl_on_mnist() -> Iterator[Row]:
    X, y, X_test, y_test = data.split("mnist")
    taken, model = timed(lambda: handful.SDL(32, multiclass="pairwise").fit(X, y))
    note = f"test error {1 - model.score(X_test, y_test):.2%}"
    yield _within("SDL, pairwise, all of MNIST", taken, (600, 2000), note)


def plcp_on_mnist() -> Iterator[Row]:
    mnist, rng = handful.load_dataset("mnist"), np.random.default_rng(0)
    X = leading_components(mnist.samples.reshape(len(mnist), -1).astype(np.float32), 50)
    given = np.full(len(X), -1)
    for class_id in range(10):
        given[rng.choice(np.flatnonzero(mnist.y == class_id), 10, replace=False)] = class_id
    taken, spread = timed(lambda: handful.PLCP().fit(X, given).transduction_)
    accuracy = np.mean((spread == mnist.y)[given < 0])
    work = "PLCP, 70,000 MNIST images (PCA-50), 100 labels"
    row = _within(work, taken, (60, 1000), f"accuracy {accuracy:.1%}", accuracy >= 0.96)
    yield row._replace(target=f"{row.target}, 96%")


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
    yield Row(
        "`handful select`, Dirty Fashion as 7,000 PNG files",
        f"{seconds(taken)}, {memory:,.0f} MB",
        "",
        f"{junk} junk among {len(ids)} picks",
        "120 s, 2,000 MB, 3",
        bool(taken < 120 and memory < 2000 and junk <= 3),
    )


def help_text() -> Iterator[Row]:
    taken, _ = timed(
        lambda: subprocess.check_output([sys.executable, "-m", "handful", "--help"]), 5
    )
    yield Row("`handful --help`", seconds(taken), "", "", "0.5 s", taken < 0.5)


ALL = [
    *(smrs_on_fashion, million_rows, margin_on_mnist, editing_on_letter),
    *(mgml_on_letter, sdl_on_mnist, plcp_on_mnist, select_on_dirty_fashion, help_text),
]
