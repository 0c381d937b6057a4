"""Classes or a quantity, whatever file holds the labels."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_diabetes

from handful.core.targets import target_kind
from handful.datasets.readers.any import read

RNG = np.random.default_rng(0)
AGES = RNG.integers(18, 60, 900)


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        pytest.param(RNG.choice([1, 2, 3, 5, 7], 200), "classes", id="few codes"),
        pytest.param(np.arange(6), "classes", id="one sample each"),
        pytest.param(np.arange(1000) % 100, "classes", id="a hundred codes"),
        pytest.param(RNG.choice([1.1, 1.2, 2.1], 90), "classes", id="dotted codes"),
        pytest.param(RNG.normal(size=12), "number", id="a few measurements"),
        pytest.param(RNG.normal(size=5000).round(1), "number", id="rounded measurements"),
        pytest.param(load_diabetes().target, "number", id="diabetes"),
        pytest.param(100 * RNG.integers(900, 5000, 9000), "number", id="prices"),
        pytest.param(AGES, "either", id="ages"),
        pytest.param(RNG.geometric(0.2, 3000), "either", id="counts"),
        pytest.param(np.tile(7 * np.arange(1000, 1050), 9), "either", id="product codes"),
    ],
)
def test_what_numbers_are_taken_for(values, kind):
    assert target_kind(values) == kind


def table(y):
    return pd.DataFrame({"a": np.cos(np.arange(len(y))), "b": np.sin(np.arange(len(y))), "y": y})


WRITERS = {
    "a.csv": lambda frame, path: frame.to_csv(path, index=False),
    "commas.csv": lambda frame, path: frame.to_csv(path, index=False, sep=";", decimal=","),
    "a.parquet": pd.DataFrame.to_parquet,
    "a.xlsx": lambda frame, path: frame.to_excel(path, index=False),
    "a.npz": lambda frame, path: np.savez(path, X=frame[["a", "b"]], y=frame.y),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_numbers_and_asks_about_ages(tmp_path, name):
    y, path = np.r_[np.nan, 1.001 + np.arange(60) / 100].round(3), tmp_path / name
    WRITERS[name](table(y), path)
    assert read(path).target == "number"
    np.testing.assert_array_equal(read(path).targets, y)
    WRITERS[name](table(AGES), path)
    with pytest.raises(ValueError, match=r"42 different whole numbers.*`target=.number.`"):
        read(path)
    assert read(path, target="number").targets.tolist() == AGES.tolist()
    assert len(read(path, target="classes").classes) == 42


def test_money_and_a_word_among_it(tmp_path):
    prices = [f"${1000 + 37.5 * row:,.2f}" for row in range(40)]
    table([*prices, "n/a"]).to_csv(path := tmp_path / "a.csv", index=False)
    assert read(path).targets[[0, 39]].tolist() == [1000, 2462.5]
    table([*prices, "ask"]).to_csv(path, index=False)
    with pytest.raises(ValueError, match="Row 42, 'y': 'ask' is not a number"):
        read(path)
    table([1, 2, 3, "other"] * 9).to_csv(path, index=False)
    assert read(path).classes.tolist() == ["1", "2", "3", "other"]


def test_declared_categories_are_classes(tmp_path):
    table(pd.Categorical(AGES.astype(str))).to_parquet(tmp_path / "a.parquet")
    names, rows = ",".join(map(str, np.unique(AGES))), (f"0.{i},{a}" for i, a in enumerate(AGES))
    header = f"@relation r\n@attribute a numeric\n@attribute age {{{names}}}\n@data\n"
    (tmp_path / "a.arff").write_text(header + "\n".join(rows))
    assert [read(tmp_path / name).target for name in ("a.parquet", "a.arff")] == ["classes"] * 2


def test_a_test_set_has_the_training_sets_target(tmp_path):
    table(RNG.normal(size=50)).to_csv(tmp_path / "train.csv", index=False)
    table([1, 2, 2]).to_csv(tmp_path / "test.csv", index=False)
    assert read(tmp_path / "train.csv", tmp_path / "test.csv").targets[-3:].tolist() == [1, 2, 2]
