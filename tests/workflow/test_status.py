"""The generic profile's status command, against stand-ins for squeue and sacct."""

import os
import subprocess

import pytest
from support import ROOT

FORGOTTEN = "echo 'slurm_load_jobs error: Invalid job id specified' >&2; exit 1"
NO_ACCOUNTS = "echo 'Slurm accounting storage is disabled' >&2; exit 1"
WAITING = ["PENDING", "RUNNING", "REQUEUED", "REQUEUE_HOLD", "RESIZING", "STAGE_OUT", "STOPPED"]


@pytest.mark.parametrize(
    ("squeue", "sacct", "expected"),
    [
        *((f"echo {state}", NO_ACCOUNTS, "running") for state in WAITING),
        *((f"echo {state}", NO_ACCOUNTS, "failed") for state in ("FAILED", "NODE_FAIL", "TIMEOUT")),
        ("echo COMPLETED", NO_ACCOUNTS, "success"),
        ("echo 'Socket timed out on send/recv operation' >&2; exit 1", NO_ACCOUNTS, "running"),
        (FORGOTTEN, "echo COMPLETED", "success"),
        (FORGOTTEN, "echo 'CANCELLED by 1000'", "failed"),
        ("true", "echo OUT_OF_MEMORY", "failed"),
        (FORGOTTEN, NO_ACCOUNTS, "success"),
    ],
)
def test_only_a_job_that_ended_badly_has_failed(tmp_path, squeue, sacct, expected):
    for name, body in {"squeue": squeue, "sacct": sacct}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    environment = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    command = [ROOT / "profiles" / "cluster-generic" / "status.sh", "12"]
    assert subprocess.check_output(command, env=environment, text=True) == f"{expected}\n"
