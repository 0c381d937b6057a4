"""Limits and accidents of the machine that Handful runs on."""

import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import handful as hf
from handful.core.memory import _cgroup_limits

KERNEL = """
from handful.core.compiled import compiled

@compiled()
def twice(x):
    return 2 * x

print(twice(21), sum(twice.stats.cache_hits.values()))
"""


def test_a_cache_that_is_cut_off_or_unwritable_only_costs_time(tmp_path):
    (tmp_path / "kernel.py").write_text(KERNEL)
    environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"}

    def run():
        command = [sys.executable, "kernel.py"]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    assert run() == "42 0"
    for file in (tmp_path / "__pycache__").iterdir():
        file.write_bytes(file.read_bytes()[:40])
    assert [run(), run()] == ["42 0", "42 1"]
    # Files in the folders' places stop even root.
    (tmp_path / "__pycache__").rename(tmp_path / "gone")
    (tmp_path / "__pycache__").touch()
    environment |= dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path / "kernel.py"))
    assert run() == "42 0"


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/", {"memory.max": "700"}),
        ("0::/slurm/job/step", {"slurm/job/memory.max": "700", "slurm/job/step/memory.max": "max"}),
        ("5:cpu:/x\n4:memory:/docker/1f", {"memory/memory.limit_in_bytes": "700"}),
    ],
)
def test_the_memory_limit_of_a_container_or_a_job(tmp_path, membership, files):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    assert _cgroup_limits(tmp_path) == [700]


def test_a_save_can_be_interrupted_at_any_rename(wine, tmp_path, monkeypatch):
    first, second = hf.audit(wine), hf.audit(wine[::2])
    rename = Path.replace
    for allowed in range(5):
        first.save(tmp_path / "out")
        turns = iter(range(allowed))

        def interrupted(path, target, turns=turns):
            if ".partial" not in str(target) and next(turns, None) is None:
                raise KeyboardInterrupt
            return rename(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", interrupted)
            with pytest.raises(KeyboardInterrupt):
                second.save(tmp_path / "out")
    second.save(tmp_path / "out")
    assert len(pd.read_csv(tmp_path / "out" / "samples.csv")) == 89


def test_copied_rows_keep_their_lists_and_their_headings_stay_text(handful, wine):
    wine.assign(**{"=2+2": wine.iloc[:, :2].to_numpy().tolist()}).to_parquet("t.parquet")
    handful("select", "t.parquet", "--count", 3, "--method", "kmedoids", "--copy", "--out", "out")
    rows, picks = pd.read_csv("out/selected_rows.csv"), pd.read_csv("out/selected.csv")["index"]
    assert rows["'=2+2"].tolist() == list(map(str, wine.iloc[picks, :2].to_numpy().tolist()))
