"""A key covers the code that a job runs, and no other. Edits go to a copy of the source."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT

PAPER_JOBS = """
import json, sys, yaml
from snakemake.utils import update_config
from handful.experiments.workflow.plan import Plan

config = {}
for name in ("config", "paper"):
    update_config(config, yaml.safe_load(open(f"{sys.argv[1]}/config/{name}.yaml")))
keys = []
for job in Plan(config).jobs:
    work = job.worklist
    keys += [f"read {work['summary']}"] if "summary" in work else []
    keys += [f"features {trial}" for one in work.get("feature_sets", ()) for trial in one["trials"]]
    for cell in work.get("cells", ()):
        keys += [f"fit {cell['folder']}-{cell['key']}"]
        keys += [f"evaluate {one['name']}-{one['key']}" for one in cell["classifiers"]]
print(json.dumps(keys))
"""
DIGESTS = """
import json, sys
from handful.experiments.workflow.fingerprints import code_digest
print(json.dumps({name: code_digest([f"{name}.py:choose"]) for name in sys.argv[1:]}))
"""
USES = "\ndef choose(X, y, budget):\n    return "
METHODS = {
    "plain": f"import handful{USES}handful.KMedoids(budget).fit(X, y).indices_",
    "aliased": f"import handful as hf{USES}hf.KMedoids(budget).fit(X, y).indices_",
    "named": f"from handful import KMedoids as K{USES}K(budget).fit(X, y).indices_",
    "starred": f"from handful import *{USES}KMedoids(budget).fit(X, y).indices_",
    "dynamic": f"import handful as hf{USES}getattr(hf, 'KMedoids')(budget).fit(X, y).indices_",
    "through_a_helper": f"from helper import hf{USES}hf.KMedoids(budget).fit(X, y).indices_",
    "through_select": f"import handful as hf{USES}hf.select(X, y, method='kmedoids').indices",
    "unrelated": f"import handful as hf{USES}hf.RRQR(budget).fit(X, y).indices_",
}


@pytest.fixture
def source(tmp_path):
    return shutil.copytree(ROOT / "src", tmp_path / "src") / "handful"


def ask(source, script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(source.parent)}
    return json.loads(subprocess.check_output(command, cwd=source.parents[1], env=environment))


def edit(file):
    file.write_text(file.read_text() + "\nEDITED = True\n")


def test_the_selectors_base_touches_only_selectors_in_the_papers_run(source):
    before = set(ask(source, PAPER_JOBS, ROOT))
    edit(source / "methods/selection/base.py")
    stale = before - set(ask(source, PAPER_JOBS, ROOT))
    assert {job.split()[0] for job in stale} == {"fit"}
    methods = {job.rpartition("/")[2].rpartition("-")[0] for job in stale}
    assert methods >= {"margin", "kmedoids", "drop3", "margin_in_mgml", "dsmrs_tuned"}
    assert methods.isdisjoint({"mgml", "sdl", "plcp", "lgm_mce", "screen"})


def test_the_reports_code_is_in_no_measurements_key(source):
    before = ask(source, PAPER_JOBS, ROOT)
    reporting = (source / "experiments/reporting").glob("*.py")
    for file in (source / "experiments/workflow/report_worklists.py", *reporting):
        edit(file)
    assert ask(source, PAPER_JOBS, ROOT) == before


def test_a_users_method_follows_what_it_uses_however_it_imports_it(source):
    for name, text in (METHODS | {"helper": "import handful as hf"}).items():
        (source.parents[1] / f"{name}.py").write_text(text)
    before = ask(source, DIGESTS, *METHODS)
    edit(source / "methods/selection/medoids.py")
    after = ask(source, DIGESTS, *METHODS)
    assert [name for name in METHODS if before[name] == after[name]] == ["unrelated"]
