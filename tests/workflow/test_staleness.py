"""Stale means stale: one real run, then what Snakemake would rerun after each kind of change."""

import re
import shutil
from importlib import metadata

import pytest
from sklearn.datasets import load_iris
from support import ROOT, Project, small_study

pytestmark = pytest.mark.xdist_group("staleness")

BENCHMARK = {"dataset": "mine", "split": {"folds": 2}, "budgets": [2]}


def study(**changes):
    methods = {"densest": {"import": "densest.py:Densest"}} | changes.pop("methods", {})
    settings = {"lineup": ["kmedoids", "densest"], "benchmarks": [BENCHMARK]} | changes
    return small_study(methods, {"mine": {"path": "mine.csv"}}, **settings)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("a folder with spaces"), study())
    load_iris(as_frame=True).frame.to_csv(project.folder / "mine.csv", index=False)
    shutil.copy(ROOT / "examples" / "densest.py", project.folder)
    project.run()
    return project


@pytest.fixture
def project(finished, tmp_path):
    """The finished run, with a copy of Handful's source to edit."""
    project = finished.copy(tmp_path / "project")
    shutil.copytree(ROOT / "src", project.folder / "src")
    for name in ("Snakefile", "config", "envs", "profiles", "reports/captions", "rules", "scripts"):
        (project.folder / name).symlink_to(ROOT / name)
    project.environment["PYTHONPATH"] = str(project.folder / "src")
    return project


def edit(project, path, old, new):
    file = project.folder / path
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def cells(paths, step):
    """Name the methods whose fit or scores are among `paths`."""
    found = (re.fullmatch(rf"data/results/.*/(\w+)-\w+\.{step}\.npz", path) for path in paths)
    return sorted(match[1] for match in found if match)


def pretend_upgrade(project, library):
    record = project.folder / "src" / f"{library}-0.0.dist-info"
    record.mkdir()
    version = f"{metadata.version(library)}.post1"
    (record / "METADATA").write_text(f"Name: {library}\nVersion: {version}\n")


def stored_files(project):
    return {file: file.stat().st_mtime_ns for file in (project.folder / "data").rglob("*.npz")}


EVERY_METHOD = ["all_data", "densest", "kmedoids", "random"]


def test_a_second_run_does_nothing(finished):
    assert "Nothing to be done" in finished.run().stderr
    assert finished.table().groupby("method").accuracy.mean().between(0.7, 1).all()


def test_editing_a_comment_or_a_docstring_reruns_nothing(project):
    edit(
        project,
        "src/handful/methods/selection/medoids.py",
        "# One pass",
        "\n\n        # A single pass",
    )
    edit(
        project,
        "src/handful/methods/selection/medoids.py",
        "k-medoids by eager",
        "Medoids by eager",
    )
    edit(project, "densest.py", "import numpy as np", "import numpy as np  # arrays")
    assert project.pending() == set()


def test_editing_one_method_reruns_that_method(project):
    edit(
        project,
        "src/handful/methods/selection/medoids.py",
        "_REAL_GAIN = 1e-9",
        "_REAL_GAIN = 1e-8",
    )
    pending = project.pending()
    assert cells(pending, "fit") == cells(pending, "scores") == ["kmedoids"]
    assert "reports/study/index.html" in pending


def test_editing_a_users_file_reruns_only_its_cells(project):
    before = project.table().set_index("method")
    edit(project, "densest.py", "np.argsort(spread,", "np.argsort(-spread,")
    assert cells(project.pending(), "fit") == ["densest"]
    project.run()
    after = project.table().set_index("method")
    assert (after.accuracy["densest"] != before.accuracy["densest"]).any()
    assert after.drop("densest").equals(before.drop("densest"))


def test_editing_a_helper_reruns_the_methods_that_import_it(project):
    edit(project, "src/handful/core/distances.py", "_MIN_BLOCK_ROWS = 64", "_MIN_BLOCK_ROWS = 32")
    assert "kmedoids" in cells(project.pending(), "fit")


def test_adding_a_method_runs_only_its_cells(project):
    project.configure(study(lineup=["rrqr", "kmedoids", "densest"]))
    pending = project.pending()
    assert cells(pending, "fit") == cells(pending, "scores") == ["rrqr"]


def test_adding_a_dataset_runs_only_its_cells(project):
    project.configure(study(benchmarks=[BENCHMARK | {"dataset": "wine_bundled"}, BENCHMARK]))
    project.read()
    stored = [path for path in project.pending() if path.startswith("data/")]
    assert cells(stored, "fit") == EVERY_METHOD
    assert all("wine_bundled" in path for path in stored)


def test_changing_a_parameter_reruns_that_method(project):
    project.configure(study(methods={"kmedoids": {"extends": "kmedoids", "params": {"n_init": 1}}}))
    assert cells(project.pending(), "fit") == ["kmedoids"]


@pytest.mark.parametrize("how", ["configuration", "source"])
def test_changing_a_classifier_refits_no_selector(project, how):
    if how == "configuration":
        project.configure(study(classifiers=["knn3"]))
    else:
        edit(project, "src/handful/methods/classifiers/neighbour.py", "int = 1", "int = 2")
    pending = project.pending()
    assert (cells(pending, "fit"), cells(pending, "scores")) == ([], EVERY_METHOD)


def test_editing_a_plot_refits_nothing(project):
    edit(project, "src/handful/experiments/reporting/curves.py", "alpha=0.12", "alpha=0.2")
    pending = project.pending()
    assert "reports/study/figures/selection" in pending
    assert not [path for path in pending if path.startswith("data/")]


def test_changing_the_data_reruns_everything_on_it(project):
    edit(project, "mine.csv", "5.1,3.5,1.4", "5.2,3.5,1.4")
    project.read()
    assert cells(project.pending(), "fit") == EVERY_METHOD


@pytest.mark.parametrize("target", ["tables/selection.csv", "index.html"])
def test_a_file_target_notices_new_data(project, target):
    edit(project, "mine.csv", "5.1,3.5,1.4", "5.2,3.5,1.4")
    said = project.run("--dry-run", f"reports/study/{target}").stdout
    assert re.search(r"\nread +1\n", said)
    assert re.search(r"\ntable +1\n", said)


def test_editing_a_reader_reads_again_and_refits_nothing(project):
    before, stored = project.table(), stored_files(project)
    edit(project, "src/handful/datasets/readers/grids.py", "HEAD_ROWS = 200", "HEAD_ROWS = 300")
    edit(project, "src/handful/datasets/readers/columns.py", "is the label.", "holds the labels.")
    project.run()
    (new,) = stored_files(project).keys() - stored.keys()
    assert new.parent.name == "readings"
    assert all(stored_files(project)[file] == date for file, date in stored.items())
    assert project.table().equals(before)
    assert project.pending() == set()


def test_an_edit_to_a_reader_hides_no_other_edit(project):
    before = project.table().set_index("method")
    edit(project, "src/handful/datasets/readers/grids.py", "HEAD_ROWS = 200", "HEAD_ROWS = 300")
    edit(project, "densest.py", "np.argsort(spread,", "np.argsort(-spread,")
    project.run("reports/study/tables/selection.csv")
    after = project.table().set_index("method")
    assert (after.accuracy["densest"] != before.accuracy["densest"]).any()
    assert after.drop("densest").equals(before.drop("densest"))


def test_a_reader_that_returns_other_values_reruns_everything_on_them(project):
    edit(
        project,
        "src/handful/datasets/readers/column_types.py",
        "numbers.values[:,",
        "2 * numbers.values[:,",
    )
    project.read()
    assert cells(project.pending(), "fit") == EVERY_METHOD


def test_a_new_pillow_reruns_images_and_not_tables(project):
    pretend_upgrade(project, "pillow")
    assert project.pending() == set()
    shutil.rmtree(project.folder / "src" / "pillow-0.0.dist-info")

    project.configure(study(benchmarks=[BENCHMARK | {"dataset": "digits"}]))
    project.read()
    before = project.pending()
    pretend_upgrade(project, "pillow")
    assert cells(project.pending() - before, "fit") == EVERY_METHOD


def test_editing_the_selectors_base_leaves_the_data_and_other_methods(project):
    edit(project, "src/handful/methods/selection/base.py", "= 200_000", "= 100_000")
    stored = [path for path in project.pending() if path.startswith("data/")]
    assert cells(stored, "fit") == ["all_data", "kmedoids", "random"]
    assert all(path.startswith("data/results/") for path in stored)


def test_a_function_follows_the_selector_that_wraps_it(project):
    (project.folder / "first.py").write_text("def first(X, y, budget):\n    return [0, 30, 60]\n")
    project.configure(study(methods={"first": {"import": "first.py:first"}}, lineup=["first"]))
    before = project.pending()
    edit(project, "src/handful/methods/selection/wrapping.py", "The result of", "What came of")
    assert cells(project.pending() - before, "fit") == ["first"]


def test_changing_the_seed_reruns_everything(project):
    project.configure(study() | {"seed": 1})
    assert cells(project.pending(), "fit") == EVERY_METHOD


def test_another_version_of_a_numerical_library_reruns_everything(project):
    pretend_upgrade(project, "scipy")
    project.read()
    assert cells(project.pending(), "fit") == EVERY_METHOD


def test_staleness_does_not_rest_on_snakemakes_records(project):
    shutil.rmtree(project.folder / ".snakemake")
    project.configure(study(methods={"kmedoids": {"extends": "kmedoids", "params": {"n_init": 1}}}))
    pending = project.pending()
    assert cells(pending, "fit") == ["kmedoids"]
    assert {"reports/study/tables/selection.csv", "reports/study/index.html"} <= pending


def test_two_configurations_never_overwrite_each_other(project):
    existing = {str(path.relative_to(project.folder)) for path in project.folder.rglob("*")}
    project.name = "other"
    project.configure(study(benchmarks=[BENCHMARK | {"budgets": [3]}]))
    pending = project.pending()
    assert "kmedoids" in cells(pending, "fit")
    assert not pending & existing
