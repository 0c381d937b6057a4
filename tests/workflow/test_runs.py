"""Whole runs, checked for what they compute."""

import json
import re
import shutil

import nbformat
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.datasets import load_sample_images
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier
from support import AWKWARD, ROOT, Project, compiled, small_study, write_digits, write_video

import handful
from handful.datasets.readers.bundled import photo_film
from handful.experiments.studies.registry import STUDIES

on_demo = pytest.mark.xdist_group("demo")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("demo"), name="demo")
    project.environment.pop("HANDFUL_DATA_MIRROR", None)
    project.message = project.run().stderr
    return project


@on_demo
def test_the_default_run_covers_every_study_and_says_where_its_report_is(demo):
    assert str(demo.report / "index.html") in demo.message
    page = (demo.report / "index.html").read_text()
    pages = "".join(file.read_text() for file in demo.report.glob("*.html"))
    links = re.findall(r'(?:src|href)="([^"#]+)"', pages)
    assert len(links) > 100
    assert [link for link in links if not (demo.report / link).is_file()] == []
    for study in set(STUDIES) - {"training"}:  # That one needs PyTorch.
        assert set(demo.table(study).status) == {"ok"}
        assert f'href="{study}.html"' in page
    opening = page[: page.index("<h2>")]
    assert (opening.count("<img"), opening.count("<li>")) == (1, 5)


@on_demo
def test_its_figures_and_tables_fit_a_two_column_paper(demo):
    assert re.findall("Overfull.*|Float too large.*", compiled(demo.report)) == []


@on_demo
def test_a_row_can_be_recomputed_from_what_it_stored(demo, monkeypatch):
    monkeypatch.chdir(demo.folder)
    row = demo.table().query("method == 'dsmrs' and classifier == 'nn'").iloc[-1]
    fit = handful.load_result(row.fit_file)
    trial = handful.load_result(fit.about["trials"]).arrays(fit.records[row.fit_record]["trial"])
    picks = fit.arrays(row.fit_record)["indices"]
    assert np.array_equal(
        picks, handful.DSMRS(int(row.budget)).fit(trial["X"], trial["y"]).indices_
    )
    predictions = (
        KNeighborsClassifier(1).fit(trial["X"][picks], trial["y"][picks]).predict(trial["X_test"])
    )
    stored = handful.load_result(row.scores_file).arrays(int(row.scores_record))["predictions"]
    assert np.array_equal(predictions, stored)
    assert row.accuracy == pytest.approx(np.mean(predictions == trial["y_test"]))
    assert fit.about["versions"]["numpy"] == np.__version__


@on_demo
def test_the_default_run_finds_what_the_methods_are_for(demo):
    selection = demo.table().query("classifier == 'nn'").groupby("method").accuracy.mean()
    assert selection["all_data"] > selection["margin"] > selection["kmedoids"] > selection["random"]
    forest = demo.table().query("classifier == 'forest'").groupby("method").accuracy.mean()
    assert forest["tailored"] > forest["random"]
    junk = demo.table("outliers").query("level == 0.1").groupby("method").outlier_share.mean()
    assert junk["dsmrs"] < junk["smrs"] / 2
    shots = demo.table("summaries").query("budget == 6").set_index("method").shots_covered
    assert shots["shot_medoids"] == 6 > shots["uniform"]


@on_demo
def test_figures_are_redrawn_and_compared_from_tables_alone(demo, tmp_path):
    (tmp_path / "tables").mkdir()
    changed = demo.table()
    changed.loc[changed.method == "rrqr", "accuracy"] -= 0.02
    changed.assign(seconds=0).to_csv(tmp_path / "tables" / "selection.csv.gz", index=False)
    fresh = Project(tmp_path)
    target = "reports/redrawn/figures/selection/budget_digits.pdf"
    fresh.run(target, "--config", "tables=tables")
    assert (tmp_path / target).read_bytes().startswith(b"%PDF")
    assert {path.name for path in (tmp_path / "data").iterdir()} == {"jobs", "logs"}

    message = demo.run("compare", "--config", f"compare_with={tmp_path / 'tables'}").stderr
    assert f"| selection | {len(changed) - 36} | 36 | 0 | 0 |" in message
    assert "| selection | digits | rrqr | 36 | 2 |" in message


@on_demo
def test_the_notebook_and_snakemakes_report_build(demo):
    demo.run("notebook")
    notebook = nbformat.read(demo.report / "explore.ipynb", as_version=4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert "indices" in outputs[-1].data["text/plain"]
    demo.run("--report", "snakemake.html")
    assert "Accuracy against the samples kept" in (demo.folder / "snakemake.html").read_text()


def test_the_example_selector_sweeps_and_is_tuned(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "examples" / "densest.yaml", tmp_path)
    example = Project(tmp_path, name="densest")
    assert "densest" in example.missing()[0]

    swept = {"import": "examples/densest.py:Densest", "params": {"n_neighbors": [1, 9]}}
    # The narrow kernel knows only its training rows, so it would win if tuning scored on those.
    tuned = {"extends": "svm", "params": {"gamma": [1e6, 0.1, 1e5]}, "tune": ["gamma"]}
    config = small_study({"swept": swept, "tuned": tuned}, lineup=["swept"], classifiers=["tuned"])
    config["selection"]["datasets"] = [{"dataset": "iris_bundled", "budgets": [3]}]
    project = Project(tmp_path, config)
    project.run()
    rows = project.table().query("sweep.notna()")
    assert set(rows.method) == {"swept[n_neighbors=1]", "swept[n_neighbors=9]"}
    assert {json.loads(choice)["gamma"] for choice in rows.classifier_tuned} == {0.1}
    assert rows.accuracy.min() > 0.7
    assert (project.report / "figures" / "selection" / "sweep_swept_n_neighbors.pdf").exists()


def test_the_workflow_and_select_choose_from_the_same_features(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    np.save("embedding.npy", rng.normal(size=(80, 70)) * np.linspace(1, 5, 70))
    write_video("film.mp4", photo_film().samples[::4])
    datasets = {name: {"path": file} for name, file in (("a", "embedding.npy"), ("b", "film.mp4"))}
    summaries = {"methods": ["kcenter"], "datasets": [{"dataset": n, "budgets": [9]} for n in "ab"]}
    project = Project(
        tmp_path, {"studies": ["summaries"], "datasets": datasets, "summaries": summaries}
    )
    project.run("reports/study/tables/summaries.csv")
    fits = project.table("summaries").query("method == 'kcenter'").set_index("dataset").fit_file
    for name, entry in datasets.items():
        expected = handful.select(entry["path"], count=9, method="kcenter").indices
        assert handful.load_result(fits[name]).arrays(0)["indices"].tolist() == expected.tolist()


def test_the_gender_configuration_runs_on_two_folders(tmp_path):
    write_digits(tmp_path / "my images", ["first", "second"], per_class=20)
    shutil.copy(ROOT / "config" / "gender.yaml", tmp_path)
    project = Project(tmp_path, name="gender")
    changes = ["datasets={faces: {path: my images}}", "metric={methods: [], classifiers: []}"]
    project.run("--config", *changes)
    accuracy = project.table("metric").groupby(["features", "method"]).accuracy.mean()
    assert len(accuracy) == 4
    assert accuracy["pixels"].min() > 0.9


def test_a_users_text_stays_text_throughout_a_report(tmp_path):
    write_digits(tmp_path / "images", AWKWARD, per_class=5)
    title = "=1+1 <b> a_b & c% $5 $6"
    config = small_study(
        {"kmedoids": {"extends": "kmedoids", "title": title}},
        {"mine": {"path": "images", "title": title}},
        benchmarks=[{"dataset": "mine", "budgets": [1, 2], "split": {"share": 0.6}}],
    )
    project = Project(tmp_path, config)
    project.run()
    page = "".join(file.read_text() for file in project.report.glob("*.html"))
    assert "=1+1 &lt;b&gt; a_b &amp; c% $5 $6" in page
    assert "<b>" not in page
    assert f"'{title}" in set(project.table().title)
    assert (project.report / "figures" / "selection" / "picks_mine.png").exists()
    latex = (project.report / "tables" / "selection" / "accuracy_nn.tex").read_text()
    assert r"=1+1 \textless{}b\textgreater{} a\_b \& c\% \$5 \$6" in latex
    assert "Overfull" not in compiled(project.report)


def test_the_manuals_generated_pages_match_the_published_tables(tmp_path):
    for folder in ("docs/templates", "reports/published"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    Project(tmp_path).run("docs")
    for page in ("docs/results.md", "docs/replication.md", "docs/performance.md"):
        assert (tmp_path / page).read_text() == (ROOT / page).read_text()
    assert set(pd.read_csv(ROOT / "reports/published/selection.csv.gz").status) == {"ok"}


def test_a_wrapper_is_fitted_for_each_classifier_and_a_number_is_scored_by_r2(tmp_path):
    split = {"split": {"share": 0.7}, "budgets": [4]}
    config = small_study(
        methods={"quick": {"extends": "tailored", "params": {"n_fits": 0}}},
        lineup=["quick"],
        classifiers=["ns", "logistic"],
        benchmarks=[{"dataset": "wine_bundled", **split}, {"dataset": "diabetes", **split}],
    )
    (project := Project(tmp_path, config)).run()
    table = project.table()
    wine = table[(table.dataset == "wine_bundled") & (table.method == "quick")]
    assert wine.title.tolist() == ["quick (wrapper)"] * 2
    assert table.wrapper.notna().equals(table.method == "quick")
    fits = [handful.load_result(tmp_path / path) for path in wine.fit_file]
    models = [fit.about["method"]["candidates"][0]["spec"]["params"]["model"] for fit in fits]
    assert wine.classifier.tolist() == ["ns", "logistic"]
    assert [model["import"].split(".")[-1] for model in models] == [
        "NearestSubspace",
        "Logistic",
    ]

    numbers = table[table.dataset == "diabetes"]
    assert numbers.status.value_counts().to_dict() == {"ok": 3, "not applicable": 3}
    row = numbers[(numbers.status == "ok") & (numbers.method == "quick")].iloc[0]
    fit = handful.load_result(tmp_path / row.fit_file)
    trial = handful.load_result(tmp_path / fit.about["trials"]).arrays(0)
    picks = fit.arrays(int(row.fit_record))["indices"]
    model = Ridge().fit(trial["X"][picks], trial["y"][picks])
    assert (len(picks), row.r2) == (4, pytest.approx(model.score(trial["X_test"], trial["y_test"])))
    assert "R² under Ridge regression" in (project.report / "selection.html").read_text()


def test_a_table_with_text_and_a_folder_of_photographs(tmp_path):
    """The stored datasets carry their text, and the way to their original images."""
    rng, labels = np.random.default_rng(0), ["food", "pets"] * 30
    words = {"food": ["pizza", "soup", "cake"], "pets": ["dog", "kitten", "parrot"]}
    texts = [f"my {rng.choice(words[label])} is lovely ({n})" for n, label in enumerate(labels)]
    table = pd.DataFrame({"note": texts, "shop": list("aabb") * 15, "label": labels})
    table.to_csv(tmp_path / "notes.csv", index=False)
    for number, photo in enumerate(load_sample_images().images * 2):
        (folder := tmp_path / "photos" / str(number % 2)).mkdir(parents=True, exist_ok=True)
        Image.fromarray(photo[:, 60 * number :]).save(folder / f"{number}.jpg")
    entry = {"split": {"folds": 2, "allow_leaks": True}, "budgets": [1]}
    config = small_study(
        datasets={"notes": {"path": "notes.csv"}, "photos": {"path": "photos"}},
        benchmarks=[{"dataset": name, **entry} for name in ("notes", "photos")],
    )
    project = Project(tmp_path, config)
    project.run("reports/study/tables/selection.csv")
    scores = project.table().query("method == 'all_data'").groupby("dataset").accuracy.mean()
    assert (scores > 0.9).to_dict() == {"notes": True, "photos": True}
