"""Stale means stale: one real run, then what Snakemake would rerun after each kind of change."""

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
        "# Only the few",
        "\n\n        # Just the few",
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
    assert project.missing() == (["kmedoids"], [])
    assert project.pending() == {"fit", "evaluate", "table", "figure", "index"}


def test_editing_a_users_file_reruns_only_its_cells(project):
    before = project.table().set_index("method")
    edit(project, "densest.py", "np.argsort(spread,", "np.argsort(-spread,")
    assert project.missing()[0] == ["densest"]
    project.tabulate()
    after = project.table().set_index("method")
    assert (after.accuracy["densest"] != before.accuracy["densest"]).any()
    assert after.drop("densest").equals(before.drop("densest"))


def test_an_edit_that_leaves_the_picks_as_they_were_scores_nothing_again(project):
    before = project.table()
    edit(project, "densest.py", "import numpy as np", "import numpy as np\n\nEDITED = True")
    project.tabulate()
    assert set(project.table().method[project.table().fit_file != before.fit_file]) == {"densest"}
    assert project.table().classifier_seconds.equals(before.classifier_seconds)


def test_editing_a_helper_reruns_the_methods_that_import_it(project):
    edit(project, "src/handful/core/distances.py", "_PROBES = 200", "_PROBES = 100")
    assert "kmedoids" in project.missing()[0]


def test_adding_a_method_runs_only_its_cells(project):
    project.configure(study(lineup=["rrqr", "kmedoids", "densest"]))
    assert project.missing() == (["rrqr"], [])


def test_adding_a_dataset_runs_only_its_cells(project):
    project.configure(study(benchmarks=[BENCHMARK | {"dataset": "wine_bundled"}, BENCHMARK]))
    stored = stored_files(project)
    project.tabulate()
    new = stored_files(project).items() - stored.items()
    assert {"wine_bundled" in str(file.relative_to(project.folder)) for file, _ in new} == {True}


def test_changing_a_parameter_reruns_that_method(project):
    project.configure(study(methods={"kmedoids": {"extends": "kmedoids", "params": {"n_init": 1}}}))
    assert project.missing()[0] == ["kmedoids"]


@pytest.mark.parametrize("how", ["configuration", "source"])
def test_changing_a_classifier_refits_no_selector(project, how):
    if how == "configuration":
        project.configure(study(classifiers=["knn3"]))
    else:
        edit(project, "src/handful/methods/classifiers/neighbour.py", "int = 1", "int = 2")
    assert project.missing() == ([], EVERY_METHOD)


def test_editing_a_plot_refits_nothing(project):
    edit(project, "src/handful/experiments/reporting/curves.py", '"alpha": 0.12', '"alpha": 0.2')
    assert project.pending() == {"figure", "index"}


def test_changing_the_data_reruns_everything_on_it(project):
    edit(project, "mine.csv", "5.1,3.5,1.4", "5.2,3.5,1.4")
    project.read()
    assert project.missing()[0] == EVERY_METHOD


@pytest.mark.parametrize("target", ["tables/selection.csv", "index.html"])
def test_a_file_target_notices_new_data(project, target):
    edit(project, "mine.csv", "5.1,3.5,1.4", "5.2,3.5,1.4")
    assert project.pending(f"reports/study/{target}") >= {"read", "fit", "table"}


def test_editing_a_reader_reads_again_and_refits_nothing(project):
    before, stored = project.table(), stored_files(project)
    edit(project, "src/handful/datasets/readers/grids.py", "HEAD_ROWS = 200", "HEAD_ROWS = 300")
    edit(project, "src/handful/datasets/readers/columns.py", "is the label.", "holds the labels.")
    project.run()
    ((new, _),) = stored_files(project).items() - stored.items()
    assert new.parent.name == "datasets"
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
    assert project.missing()[0] == EVERY_METHOD


def test_a_new_pillow_reruns_images_and_not_tables(project):
    pretend_upgrade(project, "pillow")
    assert project.pending() == set()
    shutil.rmtree(project.folder / "src" / "pillow-0.0.dist-info")

    project.configure(study(benchmarks=[BENCHMARK | {"dataset": "digits"}]))
    project.tabulate()
    pretend_upgrade(project, "pillow")
    project.read()
    assert project.missing()[0] == EVERY_METHOD


def test_editing_the_selectors_base_leaves_the_data_and_other_methods(project):
    edit(project, "src/handful/methods/selection/base.py", "= 200_000", "= 100_000")
    assert project.missing()[0] == ["all_data", "kmedoids", "random"]
    assert project.pending().isdisjoint({"read", "features"})


def test_a_function_follows_the_selector_that_wraps_it(project):
    (project.folder / "first.py").write_text("def first(X, y, budget):\n    return [0, 30, 60]\n")
    project.configure(study(methods={"first": {"import": "first.py:first"}}, lineup=["first"]))
    project.tabulate()
    edit(project, "src/handful/methods/selection/wrapping.py", "The result of", "What came of")
    assert project.missing()[0] == ["first"]


def test_changing_the_seed_reruns_everything(project):
    project.configure(study() | {"seed": 1})
    assert project.missing()[0] == EVERY_METHOD


def test_another_version_of_a_numerical_library_reruns_everything(project):
    pretend_upgrade(project, "scipy")
    project.read()
    assert project.missing()[0] == EVERY_METHOD


def test_staleness_does_not_rest_on_snakemakes_records(project):
    shutil.rmtree(project.folder / ".snakemake")
    project.configure(study(methods={"kmedoids": {"extends": "kmedoids", "params": {"n_init": 1}}}))
    assert project.missing()[0] == ["kmedoids"]
    assert {"table", "index"} <= project.pending()


def test_two_configurations_never_overwrite_each_other(project):
    stored, table = stored_files(project), project.table()
    project.name = "other"
    project.configure(study(benchmarks=[BENCHMARK | {"budgets": [3]}]))
    project.tabulate()
    assert stored.items() < stored_files(project).items()
    project.name = "study"
    assert project.table().equals(table)
    assert project.pending() == set()
