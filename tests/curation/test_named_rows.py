"""`include` and `exclude`."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine

import handful as hf

FRAME = load_wine(as_frame=True).frame.sample(frac=1, random_state=0).reset_index(drop=True)
NAMED = FRAME.assign(id=[f"=w{row}" for row in range(len(FRAME))])
QUICK = {"method": "kmedoids", "for_model": "nn"}


def picks(folder):
    return pd.read_csv(f"{folder}/selected.csv")


@pytest.mark.parametrize("size", [["--per-class", 4], ["--share", 0.08], ["--within", 10]], ids=str)
def test_next_weeks_data_extends_a_selection_in_any_order(handful, size):
    NAMED[:150].to_csv("old.csv", index=False)
    NAMED[::-1].to_csv("new.csv", index=False)
    handful("select", "old.csv", "--per-class", 3, "--method", "kmedoids", "--out", "old")
    said = handful("select", "new.csv", *size, "--include", "old/selected.csv", "--out", "new")
    assert set(picks("old").id) <= set(picks("new").id)
    assert len(picks("new")) == {"--per-class": 12, "--share": 14}.get(size[0], len(picks("new")))
    assert "9 were included" in said


def test_rows_that_are_known_by_number_may_be_added_but_not_sorted(handful):
    options = ["--count", 9, "--method", "kmedoids"]
    FRAME[:150].to_csv("a.csv", index=False)
    handful("select", "a.csv", *options, "--out", "old")
    FRAME.to_csv("a.csv", index=False)
    handful("select", "a.csv", *options, "--include", "old/selected.csv", "--out", "new")
    assert set(picks("old").id) == set(picks("new").id)
    FRAME.sort_values("alcohol").to_csv("a.csv", index=False)
    with pytest.raises(SystemExit, match="known by their number"):
        handful("select", "a.csv", *options, "--include", "old/selected.csv", "--out", "new")


def test_every_way_to_name_rows_means_the_same(tmp_path):
    first = hf.select(NAMED, per_class=2, **QUICK)
    first.save(tmp_path)
    ids = first.selected.id.tolist()
    (tmp_path / "ids.txt").write_text("\ufeff" + "\r\n".join(ids) + "\r\n\r\n")
    (tmp_path / "ids.csv").write_text("\n".join(ids))
    files = [tmp_path / name for name in ("selected.csv", "ids.txt", "ids.csv")]
    ways = [first, first.selected, first.indices, ids, NAMED.id.isin(ids), *files]
    found = {tuple(hf.select(NAMED, per_class=2, exclude=way, **QUICK).indices) for way in ways}
    assert len(found) == 1
    assert set(found.pop()).isdisjoint(first.indices)


def test_new_picks_go_where_the_included_ones_are_not():
    corners = np.repeat([[0, 0], [9, 9], [0, 9], [9, 0]], 30, axis=0)
    X, y = corners + np.random.default_rng(0).normal(size=(120, 2)), np.arange(120) // 60
    for method in ("tailored", "margin", "kmedoids"):
        result = hf.select(X, y, per_class=2, include=[3, 100], method=method)
        assert sorted(result.indices // 30) == [0, 1, 2, 3]


def test_earlier_picks_do_not_flatter_the_cost():
    # These picks fit arbitrary labels far above chance, on the samples that chose them.
    X, y = np.random.default_rng(0).normal(size=(300, 4)), np.arange(300) % 2
    options = {"per_class": 25, "method": "margin", "for_model": "nn"}
    first = hf.select(X, y, **options)
    assert hf.NearestNeighbour().fit(X[first.indices], y[first.indices]).score(X, y) > 0.7
    again = hf.select(X, y, include=first.indices, **options)
    assert again.cost.value[0] < 0.58
    assert "as many chosen anew" in again.summary


def test_ones_own_choice_is_measured_and_never_held_out():
    y = np.arange(200) // 100
    X = (y + np.random.default_rng(0).normal(0, 0.05, 200))[:, None]
    X[[0, 100]] = X[[100, 0]]
    result = hf.select(X, y, per_class=1, include=[0, 100], **QUICK)
    assert "on 198 held-out samples: 0.0%" in result.summary


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (NAMED, {"include": "=w999"}, "nor a sample's id. Ids look like '=w0'"),
        (NAMED, {"include": pd.DataFrame({"id": ["gone"]})}, "does not offer, such as 'gone'"),
        (NAMED, {"exclude": pd.DataFrame({"id": ["gone"]})}, "names no sample"),
        (NAMED, {"exclude": pd.DataFrame({"name": ["=w1"]})}, "a column 'id' or 'index'"),
        (NAMED, {"include": ["=w1"], "exclude": [1]}, "in both"),
        (NAMED, {"include": [True, False]}, "a value for each"),
        (NAMED, {"include": range(9)}, "count toward the budget"),
        (NAMED, {"exclude": range(178)}, "no sample to choose"),
        (FRAME.assign(id=np.arange(178) + 1), {"include": [5]}, "positions or ids"),
    ],
)
def test_a_mistake_names_its_cause(data, options, cause):
    with pytest.raises(ValueError, match=cause):
        hf.select(data, count=6, **options)


def test_samples_to_exclude_may_have_been_deleted(handful):
    NAMED[5:].to_csv("a.csv", index=False)
    Path("junk.txt").write_text("=w0\n=w9\n")
    said = handful("select", "a.csv", "--count", 3, "--exclude", "junk.txt", "--out", "out")
    assert "1 of the samples to exclude" in said


def test_excluding_is_as_deleting_and_takes_the_copies_too():
    numbered = FRAME.assign(id=np.arange(178) + 1, target=FRAME.target.mask(FRAME.index == 0))
    frame = pd.concat([numbered, numbered[1:6].assign(id=np.arange(5) + 900)])
    result = hf.select(frame, count=9, exclude=frame.id <= 40, **QUICK)
    expected = hf.select(numbered[40:], count=9, **QUICK)
    assert set(result.selected.id) == set(expected.selected.id)
    assert result.cost.equals(expected.cost)
    assert "44 were excluded" in result.summary


def test_a_list_of_no_rejects_excludes_nothing(tmp_path):
    (tmp_path / "rejected.csv").write_text("index,id,label,reason\n")
    result = hf.select(NAMED, count=3, exclude=tmp_path / "rejected.csv", **QUICK)
    assert result.summary.startswith("Kept 3 of 178 rows")
