"""Nothing is computed twice. A selector and a classifier note each time that they are fitted."""

import os
import random
import shutil
import subprocess
import time

import psutil
import pytest
from sklearn.datasets import load_wine
from support import Project, small_study, without_timings, write_digits

import handful

pytestmark = pytest.mark.xdist_group("reuse")

COUNTING = """
import os, time
import handful
from sklearn.neighbors import KNeighborsClassifier

def note(*words):
    with open("calls", "a") as calls:
        print(*words, file=calls)

class Counted(handful.RandomSelector):
    def fit_resample(self, X, y):
        note("fit", self.budget)
        while os.path.exists("hold") and len(open("calls").readlines()) == 3:
            time.sleep(0.1)
        return super().fit_resample(X, y)

class OwnSize(handful.Selector):
    def _select(self, samples):
        note("fit", "own")
        return [rows[0] for rows in samples.members]

class Judge(KNeighborsClassifier):
    def fit(self, X, y):
        note("score", self.n_neighbors)
        return super().fit(X, y)
"""


def study(repeats=2, budgets=(2, 3), classifiers=("one",), lineup=("own", "counted"), path="a.csv"):
    methods = {"counted": "Counted", "own": "OwnSize", "one": "Judge", "three": "Judge"}
    methods = {name: {"import": f"counting.py:{kind}"} for name, kind in methods.items()}
    methods["one"]["params"], methods["three"]["params"] = {"n_neighbors": 1}, {"n_neighbors": 3}
    split = {"share": 0.7, "repeats": repeats}
    return small_study(
        methods,
        {"mine": {"path": path}},
        lineup=list(lineup),
        classifiers=list(classifiers),
        benchmarks=[{"dataset": "mine", "split": split, "budgets": list(budgets)}],
    )


def start(folder, **changes):
    project = Project(folder, study(**changes))
    (folder / "counting.py").write_text(COUNTING)
    load_wine(as_frame=True).frame.to_csv(folder / "a.csv", index=False)
    return project


def calls(project, *arguments):
    """Run, and count the fits by their budget and the scores by their classifier."""
    (noted := project.folder / "calls").write_text("")
    project.tabulate(*arguments)
    lines = noted.read_text().splitlines()
    return {line: lines.count(line) for line in lines}


def scramble_times(folder):
    rng = random.Random(0)
    for file in sorted(folder.rglob("*")):
        os.utime(file, (moment := time.time() - rng.uniform(0, 10**6), moment))


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = start(tmp_path_factory.mktemp("reuse"))
    # Each split: the counted, own size, random and all data, which are 2 + 1 + 2 + 1 fits.
    assert calls(project) == {"fit 2": 2, "fit 3": 2, "fit own": 2, "score 1": 12}
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "project")


def test_a_study_that_grows_computes_only_what_is_new_and_ends_as_if_run_at_once(project, tmp_path):
    project.configure(study(repeats=4))
    assert calls(project) == {"fit 2": 2, "fit 3": 2, "fit own": 2, "score 1": 12}
    project.configure(study(4, budgets=(2, 3, 5)))
    assert calls(project) == {"fit 5": 4, "score 1": 8}
    whole = {"repeats": 4, "budgets": (2, 3, 5), "classifiers": ("three", "one")}
    project.configure(study(**whole))
    assert calls(project) == {"score 3": 32}

    (at_once := start(tmp_path / "at once", **whole)).tabulate("--cores", "1")
    assert without_timings(project.table()).equals(without_timings(at_once.table()))
    project.configure(study(repeats=1, budgets=[3]))
    assert calls(project) == {}
    assert len(project.table()) == 4


def test_a_copied_folder_runs_no_job_that_measures_whatever_its_times(finished, tmp_path):
    mine = start(tmp_path)
    subprocess.run(["cp", "-r", finished.folder / "data", tmp_path], check=True)
    scramble_times(tmp_path / "data")
    assert mine.pending() == {"table", "figure", "index"}
    assert calls(mine) == {}
    assert mine.table().equals(finished.table())


def test_a_co_authors_results_merge_with_ones_own(finished, tmp_path):
    mine = start(tmp_path, budgets=[3, 4], repeats=1)
    mine.tabulate()
    subprocess.run(["cp", "-r", finished.folder / "data/results", tmp_path / "data"], check=True)
    scramble_times(tmp_path / "data")
    mine.configure(study(budgets=[2, 3, 4]))
    assert calls(mine) == {"fit 4": 1, "score 1": 2}
    assert set(mine.table().status) == {"ok"}


def test_two_studies_that_run_at_once_share_their_fits(tmp_path):
    config, project = study(classifiers=[]), start(tmp_path)
    metric = {"methods": [], "judged": [], "selectors": ["counted"], "classifiers": []}
    config |= {"studies": ["selection", "metric"], "metric": metric}
    metric |= {"control": None, "datasets": config["selection"]["datasets"]}
    project.configure(config)
    assert calls(project, "reports/study/tables/metric.csv") == {
        "fit 2": 2,
        "fit 3": 2,
        "fit own": 2,
    }


def test_budgets_can_be_added_where_there_were_none(tmp_path):
    def sizes(budgets):
        datasets = [{"dataset": "iris_bundled", "split": {"share": 0.7}, "budgets": budgets}]
        settings = {"methods": ["kmeans_prototypes"], "automatic": [], "datasets": datasets}
        project = Project(tmp_path, {"studies": ["prototypes"], "prototypes": settings})
        project.run("reports/study/tables/prototypes.csv")
        return project.table("prototypes").kept.tolist()

    assert len(sizes([])) == 1
    assert sizes([2, 5]) == [6, 15]


def test_images_are_known_by_their_content_wherever_they_lie(tmp_path):
    write_digits(tmp_path / "here", ["a", "b"])
    project = start(tmp_path, path="here")
    project.tabulate()
    project.configure(study(path=str(shutil.move(tmp_path / "here", tmp_path / "there"))))
    assert calls(project) == {}


def test_after_a_kill_only_the_fit_that_was_under_way_is_made_again(finished, tmp_path):
    killed = start(tmp_path)
    (tmp_path / "hold").touch()
    (noted := tmp_path / "calls").touch()
    run = psutil.Popen(killed.command("--cores", "1"), cwd=tmp_path, stderr=subprocess.DEVNULL)
    while len(before := noted.read_text().splitlines()) < 3:
        assert run.poll() is None
        time.sleep(0.1)
    assert "Another Snakemake" in killed.run("--dry-run", check=False).stderr
    subprocess.run(["kill", "-9", *(str(p.pid) for p in [*run.children(recursive=True), run])])
    run.wait()
    (tmp_path / "hold").unlink()

    killed.run("--unlock")
    after = calls(killed)
    assert len(before) + sum(count for call, count in after.items() if "fit" in call) == 6 + 1
    assert without_timings(killed.table()).equals(without_timings(finished.table()))


def test_features_may_be_deleted_and_forcing_discards_no_result(project):
    shutil.rmtree(project.folder / "data" / "features")
    assert project.pending("reports/study/tables/selection.csv") == set()
    assert calls(project, "--forceall") == {}


@pytest.mark.parametrize(("column", "again"), [("fit_file", "fit own"), ("scores_file", "score 1")])
def test_a_truncated_result_is_named_and_deleting_it_mends_the_run(project, column, again):
    file = project.folder / (name := project.table()[column][0])
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(ValueError, match=f"{name} is cut off"):
        handful.load_result(file)
    message = project.tabulate("--force", check=False).stderr
    assert f"Error: {name} is cut off or damaged. Delete it" in message
    file.unlink()
    assert calls(project) == {again: 1}
