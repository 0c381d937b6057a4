import re
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import AWKWARD, HANDFUL, ROOT, write_digits, write_video

from handful import TailoredSelector
from handful.datasets.readers.bundled import photo_film


def selected():
    return pd.read_csv("out/selected.csv")


def test_a_table_gives_the_librarys_picks_and_copies_its_rows(handful, wine):
    said = handful("select", "wine.csv", "--per-class", 3, "--out", "out", "--copy")
    X = wine.drop(columns="target")
    selector = TailoredSelector("svm", 3, "balanced_accuracy")
    expected = selector.fit((X - X.mean()) / X.std(ddof=0), wine.target).indices_
    assert selected().columns.tolist() == ["index", "id", "label", "rank"]
    assert selected()["index"].tolist() == expected.tolist()
    assert selected()["rank"].tolist() == [1, 2, 3] * 3
    assert pd.read_csv("out/selected_rows.csv").equals(wine.iloc[expected].reset_index(drop=True))
    assert "Kept 9 of 178 rows in 3 classes." in said
    assert not re.search(r'(src|href)="(?!data:|#)', Path("out/report.html").read_text())


def test_a_count_is_shared_by_class_size_with_one_for_each(handful, wine):
    pd.concat([wine[wine.target < 2], wine.tail(2)]).to_csv("uneven.csv", index=False)
    handful("select", "uneven.csv", "--count", 12, "--out", "out")
    assert selected().label.value_counts().to_dict() == {0: 5, 1: 6, 2: 1}


@pytest.mark.parametrize("method", ["dsmrs", "KMedoids", f"{ROOT}/examples/densest.py:Densest"])
def test_any_selector(handful, wine, method):
    handful("select", "wine.csv", "--per-class", 2, "--method", method, "--out", "out")
    assert len(selected()) == 6


def test_labels_that_differ_only_in_capitals_are_pointed_out(handful, wine):
    wine.replace({"target": {0: "red", 1: "Red", 2: "white"}}).to_csv("a.csv", index=False)
    assert "classes: 'Red', 'red'." in handful("select", "a.csv", "--count", 3, "--out", "out")


def test_a_rule_that_chooses_its_own_size(handful, wine):
    handful("select", "wine.csv", "--method", "drop3", "--out", "out")
    assert 3 < len(selected()) < 60


def test_within_never_gives_up_a_rare_class(handful):
    # The rare class lies in four clumps around the common one, so it needs a pick in each.
    rng = np.random.default_rng(0)
    clumps = np.repeat([[0, 0], [20, 0], [-20, 0], [0, 20], [0, -20]], [2000, 8, 8, 8, 8], axis=0)
    np.savez("rare.npz", X=clumps + rng.normal(size=clumps.shape), y=clumps.any(axis=1))
    handful("select", "rare.npz", "--within", 2, "--for", "nn", "--out", "out")
    assert len(np.unique(clumps[selected()["index"]], axis=0)) == 5
    assert len(selected()) < 0.02 * len(clumps)


def test_accuracy_comes_from_samples_that_the_selection_never_saw(handful):
    rng = np.random.default_rng(0)
    np.savez("noise.npz", X=rng.normal(size=(400, 10)), y=np.arange(400) % 2)
    said = handful("select", "noise.npz", "--per-class", 40, "--out", "out")
    assert 42 < float(re.search(r"samples: ([\d.]+)%", said)[1]) < 58
    assert "Choosing at random does" in said


def test_a_group_is_never_split_between_choosing_and_measuring(handful):
    # Each patient's rows are alike and the labels are arbitrary: only a leak can score well.
    rng, patients = np.random.default_rng(0), np.arange(600) // 6
    frame = pd.DataFrame(rng.normal(size=(100, 5))[patients] + rng.normal(0, 0.01, (600, 5)))
    frame.add_prefix("f").assign(who=patients, label=patients % 2).to_csv("a.csv", index=False)
    said = handful("select", "a.csv", "--per-class", 20, "--group", "who", "--out", "out")
    assert float(re.search(r"([\d.]+)% with all the data", said)[1]) < 65


def test_a_test_set_is_measured_on_and_never_chosen_from(handful, wine):
    wine[::2].to_csv("train.csv", index=False)
    wine[1::2].to_csv("test.csv", index=False)
    said = handful("select", "train.csv", "--test", "test.csv", "--per-class", 2, "--out", "out")
    assert "Kept 6 of 89 rows" in said
    assert "on 89 held-out samples" in said


def test_a_test_set_without_labels_is_refused(handful, wine):
    wine.drop(columns="target").to_csv("test.csv", index=False)
    with pytest.raises(SystemExit, match="test set has no label"):
        handful("select", "wine.csv", "--test", "test.csv", "--per-class", 2, "--out", "out")


def test_copies_keep_their_values(handful, wine):
    arrays = {
        "X": np.random.default_rng(0).integers(-999, 2999, (20, 4, 4)),
        "y": np.arange(20) % 2,
    }
    np.savez("scans.npz", **arrays)
    handful("select", "scans.npz", "--per-class", 2, "--out", "out", "--copy")
    with np.load("out/selected.npz") as copy:
        assert all(np.array_equal(copy[k], v[selected()["index"]]) for k, v in arrays.items())
    wine.to_csv("commas.csv", sep=";", decimal=",", index=False)
    handful("select", "commas.csv", "--per-class", 2, "--out", "out", "--copy")
    lines = Path("out/selected_rows.csv").read_text().splitlines()
    assert set(lines) < set(Path("commas.csv").read_text().splitlines())


def test_images_with_awkward_names_and_a_broken_file(handful, tmp_path):
    paths = write_digits(tmp_path / "photos", AWKWARD)
    paths[0].write_bytes(paths[0].read_bytes()[:50])
    handful("select", "photos", "--per-class", 2, "--out", "out", "--copy")
    assert set(selected().label) == {"'=1+1" if name == "=1+1" else name for name in AWKWARD}
    rejected = pd.read_csv("out/rejected.csv")
    assert rejected.columns.tolist() == [
        "index",
        "id",
        "label",
        "reason",
        "score",
        "suggested_label",
    ]
    assert rejected.set_index("id").reason["<b>/0-0.png"].startswith("unreadable")
    page = Path("out/report.html").read_text()
    assert "&lt;b&gt;/0-0.png" in page
    assert "naïve 猫" in page
    copies = list(Path("out/selected").rglob("*.png"))
    assert len(copies) == 10
    for copy in copies:
        assert copy.read_bytes() == Path("photos", *copy.parts[2:]).read_bytes()


def test_key_frames_cover_the_short_shots(handful):
    film = photo_film()
    write_video("film.mp4", film.samples)
    handful("select", "film.mp4", "--count", 6, "--out", "out", "--copy")
    assert len(set(film.labels[selected()["index"]])) == 6
    assert selected().id.tolist() == [f"0:00:{i / 25:06.3f}" for i in selected()["index"]]
    assert len(list(Path("out/selected").iterdir())) == 6


def test_thirty_identical_frames_give_one_and_the_reason(handful):
    write_video("still.mp4", [photo_film().samples[0]] * 30)
    said = handful("select", "still.mp4", "--count", 5, "--out", "out")
    assert selected().id.tolist() == ["0:00:00.000"]
    assert "repeat" in said


def test_slides_that_differ_in_one_word_are_not_taken_for_one(handful):
    slides = np.full((2, 96, 96, 3), 255, np.uint8)
    slides[1, 40:44, 40:52] = 0
    write_video("slides.mp4", np.repeat(slides, 15, axis=0))
    handful("select", "slides.mp4", "--count", 5, "--out", "out")
    assert sorted(selected()["index"]) == [0, 15]


def test_only_handfuls_own_files_are_replaced(handful, wine):
    Path("out").mkdir()
    Path("out/notes.txt").write_text("mine")
    handful("select", "wine.csv", "--per-class", 1, "--out", "out", "--copy")
    handful("select", "wine.csv", "--per-class", 2, "--out", "out")
    assert len(selected()) == 6
    assert not Path("out/selected_rows.csv").exists()
    assert Path("out/notes.txt").read_text() == "mine"
    Path("out/selected.csv").write_text("edited")
    with pytest.raises(SystemExit, match="in the way"):
        handful("select", "wine.csv", "--per-class", 3, "--out", "out")
    assert Path("out/selected.csv").read_text() == "edited"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("absent.csv --count 3", "does not exist"),
        ("wine.csv", "Say how many"),
        ("wine.csv --count 2", "each of 3 classes"),
        ("wine.csv --count 5 --label targte", "Did you mean 'target'"),
        ("wine.csv --per-class 5 --label alcohol", "is a number"),
        ("wine.csv --count 5 --label alcohol --target classes", "no class"),
        ("wine.csv --count 5 --label alcohol --for src", "needs classes"),
        (
            "wine.csv --count 5 --label alcohol --method tailored --for sklearn.svm.SVC",
            "a regressor",
        ),
        ("wine.csv --count 5 --for forrest", "The names are nn"),
        ("wine.csv --count 5 --for absent.py:Mine", "--for absent.py:Mine cannot be loaded"),
        ("wine.csv --count 5 --for svm --label none", "something to predict"),
        ("wine.csv --count 5 --model svm", "Did you mean --for svm"),
        ("wine.csv --share 10", "at most 1"),
        ("wine.csv --count 5 --method dsmr", "Did you mean 'dsmrs'"),
        ("wine.csv --count 5 --method enn", "chooses its own size"),
        ("wine.csv --count 5 --features hog", "need images"),
        ("wine.csv --count 5 --features pca", "need images"),
        ("wine.csv --per-class 2 --label none", "needs labels"),
        ("wine.csv --within 2 --label none", "two classes"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(handful, wine, arguments, cause):
    with pytest.raises(SystemExit, match=rf"^handful: [^\n]*{cause}[^\n]*$"):
        handful("select", *arguments.split(), "--out", "out")
    assert not Path("out").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_an_input_too_large_for_a_memory_cap_is_refused(tmp_path):
    np.lib.format.open_memmap(tmp_path / "big.npy", "w+", np.uint8, (500_000, 400))
    done = subprocess.run(
        [*HANDFUL, "select", tmp_path / "big.npy", "--count", "5", "--out", tmp_path / "out"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (2 * 10**9,) * 2),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "needs about 4.2 GB, over the limit of 1.0 GB" in done.stderr.splitlines()[-1]
    assert "Traceback" not in done.stderr


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "handful", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "annotate" in done.stdout
    assert "numpy" not in done.stderr


def test_init_never_overwrites(handful):
    handful("init", "new")
    assert Path("new/study.yaml").read_text() == (ROOT / "config/starter.yaml").read_text()
    with pytest.raises(SystemExit, match="exists already"):
        handful("init", "new")
