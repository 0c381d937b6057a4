"""A method that fails costs its own cells and nothing else."""

import os
import shutil
import signal
from contextlib import closing

import psutil
import pytest
import yaml
from support import Project, small_study

from handful.experiments.workflow.workers import Call, CrashError, Worker

METHODS = """
import ctypes, os, subprocess
import handful

def raises(X, y, budget):
    if os.path.exists("broken"):
        raise RuntimeError("no luck")
    return [0, 30, 60]

def crashes(X, y, budget):
    ctypes.string_at(0)

def declines(X, y, budget):
    raise handful.NotApplicableError("Only for images.")

def hangs(X, y, budget):
    if not os.path.exists("hung"):
        subprocess.run(["sh", "-c", "echo $$ > hung; exec sleep 600"])
    return [0, 30, 60]

def cheats(X, y, budget):
    return list(range(0, 72, 4))

def edits(X, y, budget):
    with open(__file__, "a") as file:
        file.write("EDITED = True\\n")
    return [0, 30, 60]

def exhausts(X, y, budget):
    raise MemoryError
"""
SPOILER = """
from sklearn.base import BaseEstimator
import utils

class Spoiler(BaseEstimator):
    def fit(self, X, y):
        X[:] = 0
        self.indices_ = utils.ROWS
"""


def project_with(folder, *names):
    methods = {name: {"import": f"methods.py:{name}"} for name in names}
    project = Project(folder, small_study(methods, lineup=[*names, "kmedoids"]))
    (folder / "methods.py").write_text(METHODS)
    return project


def test_failures_become_rows_and_one_command_reruns_them(tmp_path):
    project = project_with(tmp_path, "raises", "crashes", "declines", "cheats")
    (tmp_path / "broken").touch()
    message = project.run().stderr
    table = project.table().groupby("method").first()
    assert table.status.to_dict() == {
        **dict.fromkeys(["all_data", "kmedoids", "random"], "ok"),
        **{
            "raises": "failed",
            "crashes": "failed",
            "declines": "not applicable",
            "cheats": "failed",
        },
    }
    over = "It kept 18 samples, over its budget of 6."
    for reason in ("RuntimeError: no luck", "It crashed", "Only for images.", over):
        assert reason in message
        assert reason in (project.report / "index.html").read_text()
    assert any("Traceback" in log.read_text() for log in tmp_path.glob("data/logs/**/fit.log"))

    (tmp_path / "broken").unlink()
    assert project.pending() == set()
    shutil.rmtree(tmp_path / "data" / "features")
    retried = (project.report / "failed.txt").read_text().split()
    project.run("--until", "evaluate", "--forcerun", *retried)
    project.tabulate()
    again = project.table().groupby("method").first()
    assert again.status["raises"] == "ok"
    assert again.seconds["kmedoids"] == table.seconds["kmedoids"]


def test_lack_of_memory_fails_the_job_and_the_report_can_be_built_without_it(tmp_path):
    project = project_with(tmp_path, "exhausts")
    assert "MemoryError" in project.run(check=False).stderr
    project.run("--config", "partial=true")
    statuses = project.table().groupby("method").status.first()
    assert (statuses["exhausts"], statuses["kmedoids"]) == ("missing", "ok")
    assert "missing" in (project.report / "index.html").read_text()


def test_neither_edited_code_nor_a_missing_program_leaves_a_result(tmp_path):
    project = project_with(tmp_path, "edits")
    config = yaml.safe_load((tmp_path / "study.yaml").read_text())
    config["methods"]["absent"] = {"command": "no-such-program {picks}"}
    config["selection"]["methods"] += ["absent"]
    project.configure(config)
    message = project.tabulate(check=False).stderr
    assert "methods.py changed during the run" in message
    assert "no program no-such-program" in message
    (tmp_path / "methods.py").write_text(METHODS)
    assert project.missing()[0] == ["absent", "edits"]


def test_a_dataset_that_cannot_be_read_holds_up_no_other(tmp_path):
    benchmarks = [{"dataset": name, "budgets": [2]} for name in ("broken", "iris_bundled")]
    datasets = {"broken": {"path": "broken.npz"}}
    project = Project(tmp_path, small_study(datasets=datasets, benchmarks=benchmarks))
    (tmp_path / "broken.npz").write_text("not an array")
    assert "broken.npz: It could not be read" in project.run(check=False).stderr
    project.run("reports/study/tables/selection.csv", "--config", "partial=true")
    statuses = project.table().groupby("dataset").status.agg(set)
    assert statuses.to_dict() == {"broken": {"missing"}, "iris_bundled": {"ok"}}


def test_a_hang_is_stopped_with_the_programs_that_it_started_and_the_rest_go_on(tmp_path):
    project = project_with(tmp_path, "hangs", "raises")
    project.tabulate("--config", "time_limit=8")
    statuses = project.table().groupby("method").status.agg(list)
    assert (sorted(statuses["hangs"]), statuses["raises"]) == (["ok", "timeout"], ["ok", "ok"])
    assert not is_alive(int((tmp_path / "hung").read_text()))


def test_no_method_sees_what_another_did_to_its_input_or_to_a_module_of_the_same_name(tmp_path):
    for name, rows in {"one": [0, 30, 60], "two": [1, 31, 61, 62]}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "utils.py").write_text(f"ROWS = {rows}")
        (tmp_path / name / "rival.py").write_text(SPOILER)
    methods = {name: {"import": f"{name}/rival.py:Spoiler"} for name in ("one", "two")}
    project = Project(tmp_path, small_study(methods, lineup=["one", "two"]))
    project.tabulate()
    table = project.table().groupby("method")
    assert table.kept.first()[["one", "two"]].tolist() == [3, 4]
    assert table.accuracy.min()["random"] > 0.6
    (tmp_path / "two" / "utils.py").write_text("ROWS = [2, 32, 62]")
    assert project.missing()[0] == ["two"]


def test_a_worker_is_a_new_interpreter_and_its_deaths_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fork", lambda: pytest.fail("A fork after threads may hang."))
    monkeypatch.setattr(signal, "INHERITED", True, raising=False)

    def evaluated(code):
        return worker(Call("builtins.eval", (code,), str(tmp_path / "log")))

    with closing(Worker()) as worker:
        assert evaluated("hasattr(__import__('signal'), 'INHERITED')") is False
        deaths = {"SIGKILL": MemoryError, "SIGSEGV": CrashError, "SIGINT": RuntimeError}
        for name, error in deaths.items():
            with pytest.raises(error):
                evaluated(f"__import__('signal').raise_signal({getattr(signal, name):d})")
        assert evaluated("1 + 1") == 2


def is_alive(pid):
    return psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
