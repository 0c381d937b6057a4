"""What a run leaves under reports/, and what it leaves alone there."""

import json
import re
import shutil
import subprocess
import zipfile

import numpy as np
import pandas as pd
import pytest
import yaml
from support import ROOT, Project, small_study, write_digits

import handful

pytestmark = pytest.mark.xdist_group("reports")

METHODS = {
    "densest": {"import": "code/densest.py:Densest"},
    "hasty": {"import": "sklearn.neural_network.MLPClassifier", "title": "Hasty"},
}
METHODS["hasty"]["params"] = {"max_iter": 1, "hidden_layer_sizes": [[4, 8]]}
RIVAL = {"command": "sh -c 'echo 0 > $0' {picks}", "sources": ["images"]}


def study(classifiers=("nn", "hasty")):
    return small_study(
        METHODS,
        {"mine": {"path": "images"}},
        lineup=["kmedoids", "densest"],
        classifiers=list(classifiers),
        benchmarks=[{"dataset": "mine", "budgets": [1, 2]}],
    )


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("reports"), study())
    write_digits(project.folder / "images", ["a", "b"])
    (project.folder / "code").mkdir()
    shutil.copy(ROOT / "examples" / "densest.py", project.folder / "code")
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for words in (["init"], ["add", "code"], ["commit", "--message", "Start"]):
        subprocess.run([*git, *words], cwd=project.folder, check=True, capture_output=True)
    project.run("selection")
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "project")


def test_a_rerun_keeps_the_users_files_and_removes_only_its_own_old_ones(project):
    figures, tables = (project.report / kind / "selection" for kind in ("figures", "tables"))
    theirs = [figures / "mine.pdf", tables / "notes.txt", tables / "accuracy_hasty.tex"]
    for file in [*theirs, tables / "accuracy_nn.tex"]:
        file.write_text("Mine")
    assert (tables / "accuracy_hasty.md").exists()
    project.configure(study(classifiers=["nn"]))
    project.run()
    (kept,) = tables.glob("accuracy_nn.kept-*.tex")
    assert [file.read_text() for file in [*theirs, kept]] == ["Mine"] * 4
    assert "tabular" in (tables / "accuracy_nn.tex").read_text()
    assert not (tables / "accuracy_hasty.md").exists()

    (figures / "budget_mine.pdf").write_text("Mine")
    project.run("reports/study/figures/selection/budget_mine.pdf", "--force")
    assert [file.read_text() for file in figures.glob("budget_mine.kept-*.pdf")] == ["Mine"]
    (figures / "budget_mine.pdf").unlink()
    assert project.pending() == {"figure", "index"}


def test_a_classifier_that_stops_early_takes_the_blame_and_a_real_list_is_no_sweep(finished):
    table, page = finished.table(), (finished.report / "selection.html").read_text()
    assert table.converged.all()
    assert table.classifier_converged.equals(table.classifier == "nn")
    assert set(table.classifier_title) == {"NN", "Hasty"}
    (said,) = re.findall(r"<p>(.*stopped early.*)</p>", page)
    assert re.fullmatch(r"Scores for which the classifier.* included: Hasty \(21\)\.", said)
    stored = handful.load_result(finished.folder / table.scores_file.iloc[-1])
    (candidate,) = stored.about["classifiers"]["hasty"]["candidates"]
    assert candidate["spec"]["params"]["hidden_layer_sizes"] == [4, 8]


def test_a_run_describes_itself_and_its_configuration_runs_again(project):
    described = json.loads((project.report / "run.json").read_text())
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=project.folder, text=True)
    assert described["project_commit"] == head.strip()
    assert described["packages"]["numpy"] == np.__version__
    assert described["machine"]["cores"] >= 1
    (recipe,) = described["studies"]["selection"]["mine"]["methods"]["kmedoids"]
    assert recipe["candidates"][0]["spec"]["import"] == "handful.KMedoids"

    config = yaml.safe_load((project.report / "config.yaml").read_text())
    assert config["selection"]["datasets"][0]["split"]["repeats"] == 3
    project.configure(config)
    assert project.pending("selection") == set()


def test_the_archive_holds_no_sample_and_redraws_its_figures(project, tmp_path):
    config = study() | {"methods": METHODS | {"rival": RIVAL}}
    config["selection"]["methods"] += ["rival"]
    project.configure(config)
    assert "archive.zip" in project.run("archive").stderr
    with zipfile.ZipFile(project.report / "archive.zip") as archive:
        archive.extractall(tmp_path)
    top, packed = tmp_path / "study", tmp_path / "study" / "reports" / "study"
    assert (project.report / "figures" / "selection" / "picks_mine.png").exists()
    assert not [*top.rglob("picks_*"), *top.rglob("*.npz"), *top.glob("images")]
    assert (top / "code" / "densest.py").exists()
    links = re.findall(r'(?:src|href)="([^"#]+)"', (packed / "selection.html").read_text())
    assert [link for link in links if not (packed / link).is_file()] == []
    subprocess.run(["shasum", "--check", "--quiet", "SHA256SUMS"], cwd=top, check=True)

    row = project.table().query("method == 'kmedoids'").iloc[-1]
    picks = pd.read_json(packed / "picks.jsonl", lines=True).set_index("fit_file").loc[row.fit_file]
    split = handful.load_result(project.folder / picks.split_file).arrays(0)
    fit = handful.load_result(project.folder / row.fit_file)
    assert picks.picks == split["train"][fit.arrays(0)["indices"]].tolist()

    command = re.search(r"handful run (figures .*)", (top / "ARCHIVE.md").read_text())[1]
    Project(top).run(*command.split())
    drawn = {
        run: {file.name: file.read_bytes() for file in (top / "reports" / run).rglob("*.png")}
        for run in ("study", "redrawn")
    }
    assert drawn["redrawn"] == drawn["study"] != {}
