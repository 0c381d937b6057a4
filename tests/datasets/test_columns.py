"""What each kind of column becomes."""

from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist

from handful.core.errors import InputError
from handful.datasets.readers.any import read

RNG = np.random.default_rng(0)
TIMES = [datetime(2024, 1, 3, 14, 5) + timedelta(days=9 * step) for step in range(6)]


def write(path, cells, sep=",", **others):
    pd.DataFrame({"c": cells, **others, "label": "a"}).to_csv(path, index=False, sep=sep)
    return path


@pytest.fixture
def column(tmp_path):
    return lambda cells, sep=",", **others: read(write(tmp_path / "t.csv", cells, sep, **others))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["$1,250.50", "(3)", "\u22127", "n/a"], [1250.5, -3, -7, np.nan]),
        (["1.250,5 €", "12 €"], [1250.5, 12]),
        (["1'250", "1 250", "12,50,000"], [1250, 1250, 1_250_000]),
        (["71.2 kg", "80kg", "500 g", "unknown"], [71.2, 80, 0.5, np.nan]),
        (["2 m", "3 m", "1 km"], [2, 3, 1000]),
        (["500", "20", "1.5K", "2M", "7"], [500, 20, 1500, 2e6, 7]),
        (["1.2K", "950", "15K"], [1200, 950, 15_000]),
        (["R$ 7.50", "R$ -"], [7.5, 0]),
        (["250 sq ft", "#DIV/0!", "9 sq ft"], [250, np.nan, 9]),
        (["30 mins", "45 min", "2 hrs"], [30, 45, 120]),
        (["38:08", "1:02:03", "2 days 00:00:01"], [2288, 3723, 172_801]),
        (["21.5 °C", "-3 °C"], [21.5, -3]),
    ],
)
def test_numbers(column, cells, numbers):
    assert column(cells, other=1).samples[:, 0] == pytest.approx(numbers, nan_ok=True)


def test_another_column_settles_the_decimal_mark(column):
    assert column(["887", "2.273"], ";", other=["4,56", "3,8"]).samples[1, 0] == 2273
    assert column(["887", "2.273"], ";", other=["4.56", "3.8"]).samples[1, 0] == 2.273
    with pytest.raises(InputError, match=r"Row 3, 'c': '2\.273' may hold decimals or thousands"):
        column(["887", "2.273"], ";")


@pytest.mark.parametrize(
    "format",
    [
        *("%Y-%m-%d", "%Y-%m-%dT%H:%M:%SZ", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y %H:%M", "%m/%d/%Y"),
        *("%m/%d/%y", "%d-%b-%y", "%b %d, %Y", "%d %B %Y", "%m/%d/%Y %I:%M %p"),
        *("%y-%m-%d", "%Y年%m月%d日", "%Y:%m:%d %H:%M:%S", "%d/%b/%Y:%H:%M:%S +0100"),
        *("%a %b %d %H:%M:%S +0000 %Y", "%Y/%m/%d %I:%M:%S %p EST", "%Y-%m-%d %H:%M:%S,000"),
    ],
)
def test_dates(column, format):
    times = TIMES if "%M" in format else [time.replace(hour=0, minute=0) for time in TIMES]
    days = [(time - datetime(1970, 1, 1)) / timedelta(days=1) for time in times]
    found = column([time.strftime(format) for time in times] + [""], other=1).samples[:, 0]
    assert found == pytest.approx([*days, np.nan], abs=1e-6, nan_ok=True)


def test_a_date_knows_its_weekday_and_a_test_set_the_order_of_its_parts(tmp_path):
    train = write(tmp_path / "train.csv", ["13/01/2024", "27/01/2024", "28/01/2024"])
    samples = read(train, write(tmp_path / "test.csv", ["03/02/2024"])).samples
    assert (samples[:, 0] - samples[0, 0]).tolist() == [0, 14, 15, 21]
    assert np.isclose(samples[:, 2], samples[0, 2]).tolist() == [True, True, False, True]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["5'11", "6'0", "5'9"] * 9, "category"),
        (["44355", "KX 26539", "25654", "31007"] * 9, "category"),
        (["02134", "10001", "94110"] * 9, "category"),
        (["1st", "2nd", "3rd"] * 9, "category"),
        (["Agree to some extent", "Do not agree at all"] * 9, "category"),
        (["[0.5, 1e-3]", "[2 3]", ""] * 9, "vector"),
        ([f"parcel {n} never arrived" for n in range(9)], "text"),
        ([f"我的第{n}个包裹没有到" for n in range(9)], "text"),
        (["9:30 am", "5:05 PM"] * 9, "date"),
        (["1.2.30", "10.15.7", "3.0.1"] * 9, "category"),
        (RNG.integers(20_000, 90_000, 60), "number"),
        (RNG.permutation(5000 + np.cumsum(RNG.integers(1, 8, 300))), None),
        ([f"A{n}x" for n in range(30)], None),
    ],
)
def test_kinds(tmp_path, cells, kind):
    table = pd.DataFrame({"first": 0.5, "c": cells, "label": "a"})
    table.to_csv(tmp_path / "t.csv", index=False)
    assert {c.name: c.kind for c in read(tmp_path / "t.csv").schema}.get("c") == kind


def test_a_serial_number_that_repeats_is_asked_about(column):
    with pytest.raises(InputError, match="id or a quantity"):
        column(np.resize(RNG.integers(10**6, 2 * 10**6, 57), 60))


@pytest.mark.parametrize("n_levels", [30, 500])
def test_any_two_levels_are_about_equally_far_apart(column, n_levels):
    samples = column([f"S{level}" for level in range(n_levels)] * 2).samples
    assert np.array_equal(samples[:n_levels], samples[n_levels:])
    assert np.percentile(pdist(samples[:n_levels]), [1, 99]) == pytest.approx(2**0.5, rel=0.2)


def test_a_test_set_has_the_training_sets_unit_and_levels(tmp_path):
    train = write(tmp_path / "train.csv", ["2 kg", "3 kg"] * 2, colour=["red", "blue"] * 2)
    dataset = read(train, write(tmp_path / "test.csv", ["500 g"], colour="Red"))
    assert dataset.samples[-1].tolist() == [0.5, 0, 0]
    assert "training lacks, such as 'Red'" in dataset.notes[-1]


def test_two_currencies_are_not_added_up(column):
    with pytest.raises(InputError, match="Row 4, 'c': '¥180' is in another currency"):
        column(["$8", "9", "¥180"])
