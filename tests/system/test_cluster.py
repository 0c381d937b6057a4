"""Real sbatch, on the one-node SLURM of scripts/with_slurm.sh."""

import pytest
from support import ROOT, SMALL_STUDY, Project, without_timings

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
