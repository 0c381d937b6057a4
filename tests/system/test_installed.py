"""The wheel, in an environment of its own outside the checkout."""

import subprocess
import sys

import pandas as pd
import pytest
from sklearn.datasets import load_wine
from support import ROOT

pytestmark = pytest.mark.system


def test_the_commands_work_from_a_wheel(tmp_path):
    def call(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    pip, handful = (tmp_path / "environment" / "bin" / name for name in ("pip", "handful"))
    call(sys.executable, "-m", "venv", "environment")
    call(pip, "wheel", "--no-deps", ROOT)
    pins = ROOT / "envs" / "requirements.txt"
    call(pip, "install", "--no-compile", "--constraint", pins, *tmp_path.glob("*.whl"))

    assert "study.yaml" in call(handful, "init")
    call(handful, "run", "--configfile", "study.yaml")
    assert set(pd.read_csv(tmp_path / "reports/study/tables/selection.csv").status) == {"ok"}
    load_wine(as_frame=True).frame.to_csv(tmp_path / "wine.csv", index=False)
    assert "Kept 6 of 178" in call(
        handful, "select", "wine.csv", "--per-class", "2", "--out", "out"
    )
