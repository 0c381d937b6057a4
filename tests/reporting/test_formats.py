import pandas as pd

from handful.experiments.reporting.means import mean_sd
from handful.rendering.spreadsheets import unescaped, write_csv
from handful.rendering.tables import as_markdown, flat


def test_mean_and_sd_keep_the_order_of_the_rows():
    rows = pd.DataFrame({"title": [*"zza"], "on": [*"yyx"], "accuracy": [0.5, 0.7, 0.9]})
    rows = rows.assign(benchmark=rows.on, split=[0, 1, 0])
    assert flat(mean_sd(rows, "title", "on")) == [
        ["Method", "y", "x"],
        ["z", "60.0 ± 14.1", "–"],
        ["a", "–", "90.0"],
    ]


def test_markdown_cells_stay_text():
    assert as_markdown([["h"], ["a|b <i> *c*"]], 1).endswith("| a\\|b \\<i\\> \\*c\\* |\n")


def test_no_cell_is_a_formula_and_all_come_back(tmp_path):
    texts = ["=1+1", "+cmd", "@SUM(A1)", "-2+3", "'=already", "-1", "-0.5", "plain"]
    write_csv(pd.DataFrame({"text": texts}), tmp_path / "a.csv")
    written = pd.read_csv(tmp_path / "a.csv", dtype=str).text
    assert written.tolist() == [f"'{text}" for text in texts[:5]] + texts[5:]
    assert unescaped(written).tolist() == texts
