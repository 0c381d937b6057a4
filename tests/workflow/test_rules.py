"""The workflow as Snakemake sees it."""

import re
import subprocess
import sys
from itertools import pairwise

from support import ROOT, SMALL_STUDY, Project


def edges(project, *targets):
    graph = project.run(*targets, "--rulegraph").stdout
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', graph))
    return {(names[a], names[b]) for a, b in re.findall(r"(\d+) -> (\d+)", graph)}


def test_the_rule_graph_of_a_new_folder_is_the_readmes(tmp_path):
    config = (ROOT / "config" / "paper.yaml").read_text()
    (tmp_path / "study.yaml").write_text(config)
    found = edges(Project(tmp_path))
    way = ["download", "read", "features", "fit", "evaluate", "table", "figure", "index", "all"]
    assert set(pairwise(way)) <= found
    assert {rule for edge in found for rule in edge} == set(way)
    drawn = (ROOT / "docs" / "figures" / "rules.svg").read_text()
    assert set(re.findall(r"<text[^>]*>(\w+)</text>", drawn)) == set(way)


def test_the_page_needs_the_same_whatever_else_is_asked_for(tmp_path):
    project = Project(tmp_path)
    said = project.run("--dry-run", "metric", "reports/demo/index.html").stdout
    assert re.search(r"\nfigure +7\n", said)
    assert re.search(r"\nfigure +1\n", project.run("--dry-run", "metric").stdout)


def test_a_job_on_a_cluster_plans_nothing_and_opens_no_data(tmp_path):
    (tmp_path / "mine.csv").write_text(
        "x,label\n" + "".join(f"{i}.5,{'ab'[i // 9]}\n" for i in range(18))
    )
    config = SMALL_STUDY | {"datasets": {"iris_bundled": {"path": "mine.csv"}}}
    Project(tmp_path, config).run("--until", "features")
    (tmp_path / "mine.csv").unlink()
    job = "fit:study=selection,dataset=iris_bundled,features=auto,batch=1"
    options = [
        "--mode",
        "remote",
        "--target-jobs",
        job,
        "--allowed-rules",
        "fit",
        "--cores",
        "1",
        "--no-hooks",
    ]
    command = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", *options]
    subprocess.run([*command, "--configfile", "study.yaml"], cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("data/results/*/*/kmedoids/*.fit.npz"))) == 2
