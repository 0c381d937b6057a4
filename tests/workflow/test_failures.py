"""A method that fails costs its own cells and nothing else."""

import os
import signal
import subprocess
import time

import psutil
import pytest
from handful.experiments.workflow.guard import run_guarded
from support import Project, small_study, without_timings

from handful.evaluation.trial import Outcome

METHODS = """
import ctypes, os, time
import handful

def raises(X, y, budget):
    if os.path.exists("broken"):
        raise RuntimeError("no luck")
    return [0, 30, 60]

def crashes(X, y, budget):
    ctypes.string_at(0)

def declines(X, y, budget):
    raise handful.NotApplicableError("Only for images.")

def waits(X, y, budget):
    open("waiting", "w").close()
    while os.path.exists("hold"):
        time.sleep(0.1)
    return [0, 30, 60]

def exhausts(X, y, budget):
    raise MemoryError
"""


def project_with(folder, *names):
    methods = {name: {"import": f"methods.py:{name}"} for name in names}
    project = Project(folder, small_study(methods, lineup=["kmedoids", *names]))
    (folder / "methods.py").write_text(METHODS)
    return project


def test_failures_become_rows_and_one_command_reruns_them(tmp_path):
    project = project_with(tmp_path, "raises", "crashes", "declines")
    (tmp_path / "broken").touch()
    message = project.run().stderr
    table = project.table().groupby("method").first()
    assert table.status.to_dict() == {
        **dict.fromkeys(["all_data", "kmedoids", "random"], "ok"),
        **{"raises": "failed", "crashes": "failed", "declines": "not applicable"},
    }
    for reason in ("RuntimeError: no luck", "It crashed", "Only for images."):
        assert reason in message
        assert reason in (project.report / "index.html").read_text()
    (log,) = (tmp_path / "data" / "logs" / "fit").rglob("raises-*.log")
    assert "Traceback" in log.read_text()

    (tmp_path / "broken").unlink()
    project.run("--forcerun", *(project.report / "failed.txt").read_text().split())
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


def test_a_dataset_that_cannot_be_read_holds_up_no_other(tmp_path):
    benchmarks = [{"dataset": name, "budgets": [2]} for name in ("broken", "iris_bundled")]
    datasets = {"broken": {"path": "broken.npz"}}
    project = Project(tmp_path, small_study(datasets=datasets, benchmarks=benchmarks))
    (tmp_path / "broken.npz").write_text("not an array")
    assert "broken.npz: It could not be read" in project.run(check=False).stderr
    project.run("reports/study/tables/selection.csv", "--config", "partial=true")
    statuses = project.table().groupby("dataset").status.agg(set)
    assert statuses.to_dict() == {"broken": {"missing"}, "iris_bundled": {"ok"}}


def test_a_fit_past_its_time_limit_is_stopped_and_the_next_one_runs():
    outcomes = run_guarded([lambda: time.sleep(600), lambda: Outcome({"kept": 1})], time_limit=2)
    assert [outcome.measures["status"] for outcome in outcomes] == ["timeout", "ok"]


def test_a_killed_fit_counts_as_lack_of_memory():
    with pytest.raises(MemoryError):
        list(run_guarded([lambda: os.kill(os.getpid(), signal.SIGKILL)], time_limit=60))


def test_recovery_after_a_kill_equals_a_clean_run_on_one_core(tmp_path):
    clean, killed = (project_with(tmp_path / name, "waits") for name in ("clean", "killed"))
    clean.run("--cores", "1", "reports/study/tables/selection.csv")

    (killed.folder / "hold").touch()
    run = psutil.Popen(killed.command(), cwd=killed.folder, stderr=subprocess.DEVNULL)
    while not (killed.folder / "waiting").exists():
        assert run.poll() is None
        time.sleep(0.1)
    run.suspend()
    subprocess.run(["kill", "-9", *(str(p.pid) for p in [run, *run.children(recursive=True)])])
    run.wait()
    (killed.folder / "hold").unlink()
    assert not (killed.report / "tables" / "selection.csv").exists()

    killed.run("--unlock")
    killed.run("--cores", "2", "reports/study/tables/selection.csv")
    assert without_timings(killed.table()).equals(without_timings(clean.table()))
