"""Real sbatch, on the one-node SLURM of scripts/with_slurm.sh."""

import pytest
from support import ROOT, SMALL_STUDY, Project, small_study, without_timings

pytestmark = pytest.mark.system

# This SLURM keeps no accounts, and is quick to answer.
PROFILES = {
    "slurm": [
        *("--slurm-status-command", "squeue", "--slurm-no-account"),
        *("--slurm-init-seconds-before-status-checks", "2", "--seconds-between-status-checks", "2"),
    ],
    "cluster-generic": ["--seconds-between-status-checks", "2"],
}


@pytest.mark.parametrize("profile", PROFILES)
def test_a_cluster_gives_the_tables_of_a_local_run(profile, tmp_path):
    local, cluster = (Project(tmp_path / name, SMALL_STUDY) for name in ("local", "cluster"))
    local.run("reports/study/tables/selection.csv")
    prefix = ["timeout", "600", ROOT / "scripts" / "with_slurm.sh"]
    message = cluster.run("--profile", profile, *PROFILES[profile], prefix=prefix).stderr
    assert "submitted" in message.lower()
    assert (cluster.report / "index.html").exists()
    assert without_timings(cluster.table()).equals(without_timings(local.table()))


def test_a_job_that_fails_takes_no_finished_fit_of_its_group_with_it(tmp_path):
    (tmp_path / "greedy.py").write_text("def choose(X, y, budget):\n    raise MemoryError\n")
    methods = {"greedy": {"import": "greedy.py:choose"}}
    project = Project(tmp_path, small_study(methods, lineup=["kmedoids", "greedy"]))
    project.run("--until", "features")
    prefix = ["timeout", "300", ROOT / "scripts" / "with_slurm.sh"]
    profile = ["--profile", "cluster-generic", *PROFILES["cluster-generic"], "--retries", "0"]
    assert "Submitted group job" in project.tabulate(*profile, prefix=prefix, check=False).stderr
    assert project.missing()[0] == ["greedy"]
