"""`handful.select` and `handful.annotate` give what the commands give."""

import html
import logging
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_digits, load_wine
from sklearn.preprocessing import StandardScaler

import handful as hf

X, Y = load_wine(return_X_y=True)


@pytest.fixture
def customers():
    """Every kind of column that pandas has, most with gaps, and some rows without a label."""
    rng, n = np.random.default_rng(0), 240
    plan = rng.choice(["basic", "plus", "=pro"], n, p=[0.5, 0.3, 0.2])

    def with_gaps(values, dtype=None):
        return pd.Series(values, dtype=dtype).mask(rng.random(n) < 0.1)

    return pd.DataFrame(
        {
            "customer": [f"c{number:03}" for number in rng.permutation(n)],
            "spend": with_gaps(rng.normal(size=n) + (plan == "plus")),
            "visits": with_gaps(rng.poisson(3 + 4 * (plan == "=pro")), "Int64"),
            "region": with_gaps(rng.choice(["north", "south", "east"], n), "category"),
            "channel": with_gaps(np.where(rng.random(n) < 0.6, plan, "web"), object),
            "is_new": rng.random(n) < 0.3,
            "opted_in": with_gaps(rng.random(n) < 0.5, "boolean"),
            "price": [f"${value:,.2f}" for value in 2000 * rng.random(n)],
            "joined": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(90, size=n), "D"),
            "comment": [f"called about order {number % 70}" for number in range(n)],
            "plan": pd.Series(plan).mask(np.arange(n) % 60 == 7),
        }
    )


def files_in(folder):
    return {path.name: path.read_text() for path in Path(folder).glob("*.csv")}


@pytest.mark.parametrize("saved", ["a.csv", "a.parquet"])
@pytest.mark.parametrize("size", [{"per_class": 4}, {"count": 10}, {"within": 10}], ids=str)
def test_a_frame_with_categories_and_gaps_gives_the_commands_files(handful, customers, saved, size):
    getattr(customers, f"to_{saved[2:]}")(saved, index=False)
    ((option, value),) = size.items()
    flag = f"--{option.replace('_', '-')}"
    said = handful("select", saved, "--label", "plan", flag, value, "--out", "out")
    before = customers.copy()
    result = hf.select(customers, label="plan", **size)
    result.save("saved")
    assert files_in("saved") == files_in("out")
    assert said.startswith(str(result))
    assert customers.iloc[result.indices].customer.tolist() == result.selected.id.tolist()
    assert result.rejected.query("reason == 'no label'")["index"].tolist() == [7, 67, 127, 187]
    assert "Categories: &#39;region&#39;" in result.report
    assert customers.equals(before)


def test_it_prints_and_writes_nothing_unless_asked(customers, tmp_path, monkeypatch, capfd, caplog):
    monkeypatch.chdir(tmp_path)
    result = hf.select(customers, label="plan", per_class=2)
    assert "Kept 6 of 236 rows" in result.report
    assert len(hf.annotate(X, suggest=3).indices) == 3
    assert (*capfd.readouterr(), caplog.text, *tmp_path.iterdir()) == ("", "", "")
    with caplog.at_level(logging.INFO, "handful"):
        hf.select(customers, label="plan", per_class=2)
    assert "Text: 'comment'" in caplog.text


@pytest.mark.parametrize("convert", [np.asarray, sparse.csr_array, np.ndarray.tolist, pd.DataFrame])
def test_any_container_gives_the_estimators_picks(convert):
    selector = hf.TailoredSelector("svm", 3, "balanced_accuracy")
    expected = selector.fit(StandardScaler().fit_transform(X), Y).indices_
    assert hf.select(convert(X), Y, per_class=3).indices.tolist() == expected.tolist()


def test_images_as_an_array_a_file_and_a_dataset(tmp_path):
    digits = hf.load_dataset("digits").subset(np.arange(300))
    np.savez(tmp_path / "a.npz", X=digits.samples, y=digits.labels)
    inputs = [(digits.samples, digits.labels), (tmp_path / "a.npz",), (digits,)]
    first, *others = (hf.select(*given, per_class=2) for given in inputs)
    assert first.summary.startswith("Kept 20 of 300 images")
    assert all(other.selected.equals(first.selected) for other in others)


def test_the_index_names_the_rows_and_is_no_feature():
    frame = pd.DataFrame(X, index=pd.Index(1000 * Y + np.arange(len(Y)), name="batch"))
    result = hf.select(frame, Y, per_class=3)
    assert result.indices.tolist() == hf.select(X, Y, per_class=3).indices.tolist()
    assert result.selected.id.tolist() == frame.index[result.indices].astype(str).tolist()
    repeated = hf.select(frame.set_axis([0] * len(frame)), Y, per_class=3)
    assert repeated.selected.id.tolist() == result.indices.astype(str).tolist()


def test_labels_that_are_also_a_column_do_not_leak_into_the_features():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"noise": rng.normal(size=400), "kind": rng.choice(["a", "b"], 400)})
    renamed, finer = (frame.kind == "a").to_numpy(), frame.kind + rng.choice(["1", "2"], 400)
    for column, y in [
        (frame.kind, frame.kind),
        (frame.kind, renamed),
        (frame.kind.mask(frame.index < 9), renamed),
        (pd.Series(renamed, dtype="Int64").mask(frame.index < 9), renamed),
        (finer, finer.str[0]),
    ]:
        assert hf.select(frame.assign(kind=column), y, per_class=5).cost.value.max() < 0.6


def test_a_mask_marks_gaps():
    gaps = np.random.default_rng(0).random(X.shape) < 0.1
    masked, plain = np.ma.masked_array(np.where(gaps, -9999, X), gaps), np.where(gaps, np.nan, X)
    assert hf.select(masked, Y, count=9).cost.equals(hf.select(plain, Y, count=9).cost)


def test_ignored_and_binary_columns_change_nothing():
    plain = pd.DataFrame(X).assign(kind=Y)
    extra = plain.assign(vector=list(X[::-1, :3]), photo=[b"\xff\xd8%d" % i for i in range(len(Y))])
    options = {"label": "kind", "count": 9, "test": plain[1::2]}
    expected = hf.select(plain[::2].drop(columns=0), **options)
    assert hf.select(extra[::2], ignore=["vector", 0], **options).cost.equals(expected.cost)


def test_rows_are_not_copied_from_a_file_that_has_changed(handful, wine, monkeypatch):
    result = hf.select("wine.csv", per_class=1)
    monkeypatch.setenv("HOME", str(Path.cwd() / "home"))
    result.save("~/first", copy=True)
    assert pd.read_csv("home/first/selected_rows.csv").target.tolist() == [0, 1, 2]
    wine[:0:-1].to_csv("wine.csv", index=False)
    with pytest.raises(ValueError, match="has changed since"):
        result.save("second", copy=True)


@pytest.mark.parametrize("convert", [np.asarray, pd.DataFrame])
def test_groups_given_as_values_are_held_out_whole(convert):
    rng, patients = np.random.default_rng(0), np.arange(600) // 6
    rows = convert(rng.normal(size=(100, 2))[patients] + rng.normal(0, 0.01, (600, 2)))
    # In two columns, rows this close may be chance, so only the groups can tell.
    leaky, honest = (hf.select(rows, patients % 2, count=40, group=g) for g in (None, patients))
    assert honest.cost.value.max() < 0.65 < 0.85 < leaky.cost.value.max()


def test_a_selector_or_a_function_as_the_method():
    mine = hf.KMedoids(99)
    by_name, given = (hf.select(X, Y, per_class=2, method=m) for m in ("kmedoids", mine))
    assert by_name.selected.equals(given.selected)
    assert mine.budget == 99
    first = hf.select(X, count=3, method=lambda X, y, budget: np.arange(budget))
    assert (first.indices.tolist(), len(first.cost)) == ([0, 1, 2], 0)


def test_a_notebook_shows_the_whole_report_in_a_frame():
    for result in (hf.select(X, Y, per_class=1), hf.annotate(X, suggest=2)):
        assert (
            html.unescape(re.search(r'srcdoc="([^"]*)"', result._repr_html_())[1]) == result.report
        )


FRAME = pd.DataFrame(X).assign(kind=Y)


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((X, Y), {}, "with `per_class`, `count`, `share` or `within`"),
        ((X, Y), {"per_class": 2, "count": 6}, "only one of"),
        ((X, Y), {"per_class": 2.5}, "`per_class` must be a whole number"),
        ((X, Y), {"within": np.nan}, "`within` must be a number"),
        ((X, Y), {"count": 6, "seed": None}, "`seed` must be"),
        ((X, Y[1:]), {"count": 6}, "each of the 178 samples"),
        ((X, Y), {"count": 6, "ignore": "a"}, "`ignore` does not apply to array"),
        ((X, Y), {"count": 6, "method": hf.KMedoids}, "is not a selector"),
        ((X, Y), {"count": 6, "test": (X[:, 1:], Y)}, "have the shape"),
        ((X, Y), {"count": 6, "test": X}, r"a pair \(X, y\)"),
        ((X, Y), {"count": 6, "test": (FRAME, Y)}, "should be an array"),
        ((FRAME,), {"count": 6, "label": "kind", "test": FRAME.drop(columns=2)}, "no column '2'"),
        ((FRAME,), {"count": 6, "label": FRAME.kind}, "go in as y"),
        ((X, X[:, 0]), {"count": 6, "target": "classes"}, "Leave y out"),
        ((FRAME, Y), {"count": 6, "label": "kind"}, "not both"),
        ((FRAME, FRAME.kind[::-1]), {"count": 6}, "another order"),
        ((FRAME,), {"count": 6, "label": "knid"}, "Did you mean 'kind'"),
        ((FRAME.head(0),), {"count": 6}, "no rows"),
        ((FRAME.rename(columns={1: "0"}),), {"count": 6}, "Two columns are named '0'"),
        ((FRAME.set_axis(FRAME.index + 500).replace(14.23, "many"),), {"count": 6}, "Row 500, '0'"),
        (([["a", 1], ["b", 2]],), {"count": 1}, "need a DataFrame"),
        (([[1, 2], [3]],), {"count": 1}, "one shape"),
        (([],), {"count": 1}, "no samples"),
    ],
)
def test_a_mistake_names_its_cause(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        hf.select(*arguments, **options)


def test_the_command_spells_the_same_advice_as_flags(handful, wine):
    with pytest.raises(SystemExit, match=r"Name another with --label, or give --label none\."):
        handful(
            "select",
            "wine.csv",
            "--count",
            5,
            "--label",
            "alcohol",
            "--target",
            "classes",
            "--out",
            "out",
        )


def test_annotate_gives_the_commands_sheets_and_labels(handful, customers):
    pool, truth = customers.drop(columns="plan"), customers.plan.fillna("basic")
    pool.to_csv("pool.csv", index=False)
    handful("annotate", "pool.csv", "--suggest", 12, "--out", "out")
    first = hf.annotate(pool, suggest=12)
    assert first.save("saved") == Path("saved/to_label.csv")
    assert first.labels is None

    sheet = first.to_label.assign(label=truth[first.indices].to_numpy())
    sheet.to_csv("filled.csv", index=False)
    handful("annotate", "pool.csv", "--labels", "filled.csv", "--out", "out")
    second = hf.annotate(pool, labels=sheet)
    second.save("saved")
    assert files_in("saved") == files_in("out")
    assert len(files_in("out")) == 3
    assert hf.annotate(pool, labels=truth[first.indices].to_dict()).labels.equals(second.labels)


def test_the_later_of_two_labels_wins():
    X = load_digits().data[:100]
    labels = hf.annotate(X, labels=[{0: "a", 1: "b"}, {1: "c"}]).labels
    assert labels.label[:2].tolist() == ["a", "c"]
