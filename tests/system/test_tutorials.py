"""The tutorials work when they are followed to the letter."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from support import ROOT

pytestmark = pytest.mark.system


def follow(name, folder):
    for part in ("examples", "config", "rules", "scripts", "envs", "profiles", "reports/captions"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copy(ROOT / "Snakefile", folder)
    text = (ROOT / "docs" / "tutorials" / name).read_text()
    for file, content in re.findall(r"as `(\S+)`:\n\n```yaml\n(.*?)```", text, flags=re.DOTALL):
        (folder / file).write_text(content)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = "".join(re.findall(r"```sh\n(.*?)```", text, flags=re.DOTALL))
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]


def test_a_handful_from_your_own_data(tmp_path):
    follow("own-data.md", tmp_path)
    listed = set(pd.read_csv(tmp_path / "checked" / "issues.csv").id)
    assert {"6/3.png", "0/again.png"} <= listed
    first, later = (set(pd.read_csv(tmp_path / f / "selected.csv").id) for f in ("picked", "more"))
    assert (len(first), len(later), first <= later, first & listed) == (50, 80, True, set())


def test_your_method_in_a_paper(tmp_path):
    follow("benchmark.md", tmp_path)
    report = tmp_path / "reports" / "mine"
    assert "Ours never has the best mean rank of 7 methods" in (report / "index.html").read_text()
    for name in (
        "paper.pdf",
        "archive.zip",
        "tables/selection/overview.tex",
        "figures/selection/main.pdf",
    ):
        assert (report / name).exists()
