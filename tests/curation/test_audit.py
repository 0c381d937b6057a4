from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from skimage import data as photographs
from sklearn.datasets import load_wine, make_friedman1
from support import write_digits

import handful as hf
from handful.curation.inputs import load_input
from handful.datasets.fingerprints import fingerprints

X, Y = load_wine(return_X_y=True)


def found(result, issue):
    return result.issues.query("issue == @issue")


def test_the_command_names_each_kind_worst_first(handful, wine):
    wine.loc[3, "target"], wine.loc[20, "proline"] = 2, 90_000
    pd.concat([wine, wine.iloc[[5]]]).to_csv("wine.csv", index=False)
    said = handful("audit", "wine.csv", "--out", "out")
    assert "1 doubtful label, 1 duplicate" in said
    issues, samples = (pd.read_csv(f"out/{name}.csv") for name in ("issues", "samples"))
    assert issues.columns.tolist() == ["index", "id", "label", "issue", "score", "detail"]
    assert issues.score.is_monotonic_decreasing
    worst = issues.groupby("issue")["index"].first().to_dict()
    assert worst == {"wrong_label": 3, "outlier": 20, "duplicate": 178}
    assert "proline is 90000" in issues.set_index("index").detail[20]
    scores = ["wrong_label", "suggested_label", "outlier", "duplicate_group"]
    assert samples.columns.tolist() == ["index", "id", "label", *scores]
    assert (samples.wrong_label.idxmax(), samples.suggested_label[3]) == (3, 0)
    assert samples.duplicate_group.dropna().to_dict() == {5: 1, 178: 1}


def test_without_labels_and_with_some():
    rows = np.vstack([X, X[:1]])
    rows[7] *= 9
    for y in (None, np.where(np.arange(179) % 3 == 1, np.nan, np.r_[Y, 0])):
        result = hf.audit(rows, y)
        assert result.issues["index"].tolist()[:1] == [7]
        assert found(result, "duplicate")["index"].tolist() == [178]
        assert found(result, "wrong_label").empty


def test_a_mistyped_value_of_a_numeric_target():
    rows, values = make_friedman1(300, 5, noise=0.2, random_state=0)
    truth, values[9] = values[9], 10 * values[9]
    result = hf.audit(rows, values)
    assert found(result, "wrong_label")["index"].iloc[0] == 9
    assert float(result.samples.suggested_label[9]) == pytest.approx(truth, abs=3)


@pytest.mark.parametrize("n_rows", [1, 2, 7])
def test_tiny_and_constant_inputs_give_a_report(n_rows, tmp_path):
    hf.audit(X[:n_rows], np.arange(n_rows) % 2).save(tmp_path)
    hf.audit(np.zeros((n_rows, 8, 8))).save(tmp_path)
    assert len(pd.read_csv(tmp_path / "samples.csv")) == n_rows


def test_a_test_set_needs_no_labels_and_its_leaks_name_their_training_sample():
    test = np.vstack([X[1::2], X[[4]], X[[10]] * 1.001])
    result = hf.audit(X[::2], Y[::2], test=test)
    assert found(result, "leak")[["index", "detail"]].to_numpy().tolist() == [
        [89, "copies the training sample 2"],
        [90, "nearly copies the training sample 5"],
    ]
    assert len(result.samples) == 89


def test_rows_are_duplicates_as_they_were_given():
    frame = pd.DataFrame(X[[*range(178), 0, 1]]).assign(
        id=range(180), remark=[f"taken on day {day}" for day in [*range(178), 0, 999]]
    )
    assert found(hf.audit(frame, ignore="remark"), "duplicate")["index"].tolist() == [178]


def test_equal_rows_of_coarse_data_are_explained_and_not_listed():
    rows = np.random.default_rng(0).integers(3, size=(300, 3))
    result = hf.audit(rows, rows[:, 0])
    assert found(result, "duplicate").empty
    assert "273 row(s) equal an earlier one, as is normal" in result.summary


def test_re_encoded_resized_and_cropped_photographs_and_a_broken_file(tmp_path):
    scenes = [
        Image.fromarray(getattr(photographs, n)()) for n in ("astronaut", "coffee", "chelsea")
    ]
    for number, (scene, left, top) in enumerate(np.ndindex(3, 4, 3)):
        tile = scenes[scene].crop((110 * left, 100 * top, 110 * left + 110, 100 * top + 100))
        tile.save(tmp_path / f"{number}.png")
        copies = {1: tile, 14: tile.resize((55, 50)), 28: tile.crop((9, 4, 110, 96))}
        if number in copies:
            copies[number].save(tmp_path / f"{number}_again.jpg", quality=40)
    (tmp_path / "broken.png").write_bytes(b"no picture")
    result, planted = hf.audit(tmp_path, features="pixels"), {f"{n}_again.jpg" for n in (1, 14, 28)}
    assert set(found(result, "duplicate").id) == planted
    # Embeddings also know two tiles of the flag, and two of the hair, for one scene.
    assert planted <= set(found(hf.audit(tmp_path), "duplicate").id) <= planted | {"1.png", "6.png"}
    assert found(result, "unreadable").id.tolist() == ["broken.png"]


@pytest.mark.parametrize("jitter", [0, 0.01])
def test_copies_do_not_lift_the_cost_above_chance(jitter):
    rng, owners = np.random.default_rng(0), np.arange(600) % 200
    rows = rng.normal(size=(200, 10))[owners] + jitter * rng.normal(size=(600, 10))
    result = hf.select(rows, owners % 2, per_class=2, method="kmedoids")
    assert result.cost.value.max() < 0.62
    assert "400 duplicates" in result.summary


def test_select_names_leaks_and_leaves_them_out(handful):
    rng = np.random.default_rng(0)
    images = rng.integers(256, size=(60, 12, 12), dtype=np.uint8)
    for number, image in enumerate([*images, *images[:12]]):
        folder = Path("pictures", "train" if number < 40 else "test", "ab"[number % 2])
        folder.mkdir(parents=True, exist_ok=True)
        Image.fromarray(image).save(folder / f"{number}.png")
    said = handful("select", "pictures", "--per-class", 2, "--method", "random", "--out", "out")
    assert "on 20 held-out samples" in said
    reasons = pd.read_csv("out/rejected.csv").set_index("id").reason
    assert len(reasons) == 12
    assert reasons["test/a/60.png"].endswith("copies the training sample train/a/0.png")


def test_rejects_have_scores_and_suggestions_and_their_leaks_exclude_no_training_row():
    y = Y[::2].copy()
    y[3] = 2
    options = {"per_class": 2, "method": "margin", "test": (X[1:][::-1], Y[1:][::-1])}
    rejected = hf.select(X[::2], y, **options).rejected
    (wrong,) = rejected[rejected.reason == "fits another class"].itertuples()
    assert (wrong.id, wrong.suggested_label, wrong.score > 0.8) == ("3", "0", True)
    n_own = (~rejected.reason.str.startswith("in the test set")).sum()
    assert f"{n_own} were excluded" in hf.select(X[::2], y, exclude=rejected, **options).summary
    leaked, plain = (hf.select(X, Y, per_class=2, method="margin", test=t) for t in ((X, Y), None))
    assert "Every test sample copies" in leaked.summary
    assert leaked.cost.equals(plain.cost)


@pytest.mark.parametrize("rule", ["folder", r"patient(\d+)"])
def test_images_have_groups(tmp_path, rule):
    for number, path in enumerate(write_digits(tmp_path, ["a", "b"], 12)):
        (folder := path.parent / f"patient{number % 6}").mkdir(exist_ok=True)
        path.rename(folder / path.name)
    dataset = load_input(tmp_path, group=rule)
    assert [group[-1] for group in dataset.groups] == [name[9] for name in dataset.ids]
    with pytest.raises(ValueError, match="finds no group in a/patient0"):
        load_input(tmp_path, group="visit")


def accepted(result, data, y=None):
    """Return what the report saves if every issue is accepted."""
    marks = fingerprints(load_input(data, y=y))[result.issues["index"]]
    labels = result.samples.suggested_label[result.issues["index"]].to_numpy()
    is_relabelled = result.issues.issue == "wrong_label"
    return result.issues.assign(decision="accepted", fingerprint=marks).assign(
        label=result.issues.label.mask(is_relabelled, labels)
    )


def test_a_decision_on_one_of_two_equal_rows_follows_the_one_with_its_label():
    frame = pd.DataFrame(X[[*range(178), 0]]).assign(label=np.array([*"abc"])[np.r_[Y, 1]])
    decisions = accepted(hf.audit(frame), frame).query("issue == 'duplicate'")
    frame = frame.sort_values("label", kind="stable", ignore_index=True)
    kept = hf.select(frame, method="all_data", exclude=decisions).indices
    assert frame.drop(kept).label.tolist() == ["b"]
    hf.select(frame.iloc[kept].reset_index(drop=True), method="all_data", exclude=decisions)


def test_a_corrected_number_stays_however_it_is_spelt():
    rows, values = make_friedman1(300, 5, noise=0.2, random_state=0)
    values = 1e6 * values * np.where(np.arange(300) == 9, 10, 1)
    decisions = accepted(hf.audit(rows, values), rows, values).query("index == 9")
    options = {"method": "all_data", "labels": decisions, "exclude": decisions}
    assert len(hf.select(rows, values, **options).indices) == 300
    with pytest.raises(ValueError, match="'yes' is neither 'accepted' nor 'dismissed'"):
        hf.select(rows, values, count=5, exclude=decisions.assign(decision="yes"))


def test_large_bursts_and_unlabelled_test_copies_are_no_cluster():
    jitter = 1e-5 * np.random.default_rng(0).normal(size=(30, 13))
    assert len(found(hf.audit(X, Y, test=X[0] + jitter[:2]), "leak")) == 2
    for y in (None, np.r_[Y, [1] * 30]):
        assert len(found(hf.audit(np.r_[X, X[70] + jitter], y), "duplicate")) == 30


def test_weak_features_accuse_no_label_and_gaps_make_no_outliers():
    rng = np.random.default_rng(0)
    rows = rng.integers(3, size=(600, 3))
    result = hf.audit(rows, (rng.random(600) < np.where(rows[:, 0] > 0, 0.35, 0.7)).astype(int))
    assert found(result, "wrong_label").empty
    assert "labels went unchecked" in result.summary
    y = np.arange(300) % 3
    rows = np.where(
        rng.random((300, 6)) < 0.4, np.nan, rng.normal(size=(300, 6)) + 4 * np.eye(3, 6)[y]
    )
    assert len(found(hf.audit(rows, y), "outlier")) < 10
