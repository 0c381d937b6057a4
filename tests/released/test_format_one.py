"""What 0.1.0 stored opens, whole. The folder beside this file is its output, byte for byte.

Its table is the UCI Wine data (Aeberhard and Forina 1991, CC BY 4.0), as scikit-learn ships it.
"""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from support import ROOT, Project, without_timings

import handful
from handful.cli.main import main

TABLE = "reports/study/tables/selection.csv"
TRUTH = load_wine().target


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("0.1.0"), tmp_path / "released"))


def test_the_manuals_snippet_opens_every_row_of_the_run():
    manual = (ROOT / "docs/workflow.md").read_text()
    (snippet,) = re.findall(r"```python\n(.*?)```", manual, flags=re.DOTALL)
    table = pd.read_csv(TABLE)
    for number, row in table.iterrows():
        names = {}
        exec(snippet.replace("/demo/", "/study/").replace(".iloc[0]", f".iloc[{number}]"), names)
        picked, tested = names["rows_of_the_dataset"], names["split"]["test"]
        assert len(picked) == row.kept
        assert np.bincount(TRUTH[picked]).tolist() == [row.kept // 3] * 3
        assert np.mean(names["predictions"] == TRUTH[tested]) == pytest.approx(row.accuracy)
    assert len(table) == 10


def test_every_stored_array_opens():
    files = sorted(Path("data").rglob("*.npz"))
    assert len(files) == 9
    for file in files:
        result = handful.load_result(file)
        opened = {f"{i}/{name}" for i in range(len(result.records)) for name in result.arrays(i)}
        with np.load(file) as stored:
            assert opened == set(stored) - {"header"}


def test_the_run_is_redrawn_and_repeats_beside_its_old_results():
    project, table = Project(Path.cwd()), pd.read_csv(TABLE)
    stored = {file: file.read_bytes() for file in Path("data").rglob("*.npz")}
    figure = "reports/redrawn/figures/selection/budget_wine_bundled.png"
    project.run(figure, "--config", "tables=reports/study/tables")
    assert Path(figure).read_bytes().startswith(b"\x89PNG")

    project.run(TABLE)
    before = without_timings(table).filter(regex="(?<!_file)(?<!_record)$")
    pd.testing.assert_frame_equal(project.table()[before.columns], before)
    assert all(file.read_bytes() == content for file, content in stored.items())


def test_a_new_selection_replaces_the_old_one_in_its_folder():
    before = {name: pd.read_csv(f"picked/{name}.csv") for name in ("selected", "rejected")}
    options = ["--per-class", "2", "--method", "margin", "--include", "picked/selected.csv"]
    main(["select", "wine.csv", *options, "--out", "picked"])
    assert pd.read_csv("picked/selected.csv").equals(before["selected"])
    assert pd.read_csv("picked/rejected.csv").columns[:4].equals(before["rejected"].columns)
    main(["select", "wine.csv", "--per-class", "3", "--out", "picked"])
    assert len(pd.read_csv("picked/selected.csv")) == 9
    assert "cost.csv" in json.loads(Path("picked/.handful-select.json").read_text())


def test_the_sheet_is_spread_by_the_command_and_the_function():
    sheet = pd.read_csv("sheets/to_label.csv")
    sheet.assign(label=TRUTH[sheet["index"]]).to_csv("sheets/to_label.csv", index=False)
    main(["annotate", "pool.csv", "--labels", "sheets/to_label.csv", "--out", "sheets"])
    labels = pd.read_csv("sheets/labels.csv")
    assert set(labels["index"][labels.source == "given"]) == set(sheet["index"])
    assert (labels.label == TRUTH).mean() > 0.9
    in_python = handful.annotate(pd.read_csv("pool.csv"), labels="sheets/to_label.csv")
    assert in_python.labels.label.astype(int).equals(labels.label)
