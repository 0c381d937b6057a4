"""Tuning for each classifier, picks judged across models, and a redraw in another look."""

import json
import re
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import normalize
from support import Project, small_study

import handful

pytestmark = pytest.mark.xdist_group("fairness")

MODELS = {"nn": KNeighborsClassifier(1), "logistic": LogisticRegression(max_iter=300)}
METHODS = {
    "tuned": {
        "extends": "smrs",
        "params": {"alpha": [2, 50]},
        "tune": ["alpha"],
        "tune_for": "each",
    },
    "quick": {"extends": "tailored", "params": {"n_fits": 0}},
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    config = small_study(
        METHODS,
        lineup=["quick", "tuned", "herding", "learned_prototypes"],
        control="quick",
        classifiers=list(MODELS),
        scalings=["unit_rows"],
        headline_only=["herding", "learned_prototypes"],
        unranked=["smrs"],
        transfer=["quick"],
        benchmarks=[{"dataset": "wine_bundled", "split": {"folds": 2}, "budgets": [2, 4]}],
    )
    (project := Project(tmp_path_factory.mktemp("fairness"), config)).tabulate()
    return project


def test_each_classifier_gets_the_setting_and_scaling_that_serve_it_in_training(project):
    rows, table = project.table().query("method == 'tuned'"), project.table()
    assert len(rows) == 2 * 2 * 2
    assert rows.tuned.nunique() > 1
    assert set(table.status) == {"ok"}
    for row in rows.itertuples():
        scored = handful.load_result(project.folder / row.scores_file)
        trial = handful.load_result(project.folder / scored.about["trials"]).arrays(0)
        X, y, tried = trial["X"], trial["y"], []
        for scaling, alpha in product(("auto", "unit_rows"), (2, 50)):
            seen = X if scaling == "auto" else normalize(X)
            picks = handful.SMRS(int(row.budget), alpha).fit(seen, y).indices_
            model, rest = (
                MODELS[row.classifier].fit(X[picks], y[picks]),
                np.setdiff1d(range(len(y)), picks),
            )
            tested = model.score(trial["X_test"], trial["y_test"])
            tried.append(
                (model.score(X[rest], y[rest]), {"alpha": alpha, "scaling": scaling}, tested, picks)
            )
        _, choice, tested, picks = max(tried, key=lambda one: one[0])
        assert (json.loads(row.tuned), row.accuracy) == (choice, pytest.approx(tested))
        stored = handful.load_result(project.folder / row.fit_file).arrays(0)["indices"]
        assert stored.tolist() == picks.tolist()
        assert row.tuning_seconds > 0


def test_only_real_picks_of_plain_rivals_are_rescaled_and_some_run_at_the_headline(project):
    table = project.table()
    by_method = table.groupby("method")
    assert set(table.method[table.tuned.notna()]) == {"tuned", "herding", "learned_prototypes"}
    assert set(by_method.tuned.get_group("learned_prototypes")) == {'{"scaling": "auto"}'}
    assert by_method.budget.nunique()[["quick", "herding", "smrs"]].tolist() == [2, 1, 1]


def test_every_model_judges_the_picks_made_for_each(project):
    table = project.table().query("budget == 4")
    crossed = table.query("task == 'transfer'")
    assert crossed.groupby(["chosen_for", "classifier"]).size().tolist() == [2] * 4
    own = crossed[crossed.chosen_for == crossed.classifier_title]
    assert own.fit_file.tolist() == table.query("method == 'quick'").fit_file.tolist()


def test_a_redraw_follows_its_own_configuration(project, tmp_path):
    config = {
        "tables": str(project.report / "tables"),
        "figures": {"width": "column", "labels": {"wine_bundled": "Wines"}},
        "methods": {"herding": {"extends": "herding", "title": "Herd"}},
        "selection": {"methods": ["herding", "quick", "rrqr"], "control": "herding"},
    }
    Project(tmp_path, config).run("figures")
    report = tmp_path / "reports" / "redrawn"
    table = (report / "tables" / "selection" / "accuracy_nn.md").read_text()
    titles = re.findall(r"^\| (.*?) \|", table, flags=re.MULTILINE)
    assert titles == ["Method", "---", "quick (wrapper)", "Herd", "Random", "All data"]
    assert "| Wines†" in table
    assert "above Herd by" in table
    assert "tables lack: rrqr" in (report / "selection.html").read_text()
    assert "*}" not in (report / "paper.tex").read_text()
    matrix = (report / "tables" / "selection" / "transfer.md").read_text()
    assert re.findall(r"\| For (\w+)", matrix) == ["NN", "Logistic"]
