"""Helpers for the tests that run Handful as its users do."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from PIL import Image
from sklearn.datasets import load_digits

from handful.experiments.workflow.measurements import missing_fits, missing_scores

ROOT = Path(__file__).parents[1]
HANDFUL = [sys.executable, "-m", "handful"]
AWKWARD = ["<b>", "a_b & c%", "$5", "=1+1", "naïve 猫"]

SMALL_STUDY = {
    "studies": ["selection"],
    "selection": {
        "methods": ["kmedoids"],
        "classifiers": ["nn"],
        "control": "kmedoids",
        "datasets": [{"dataset": "iris_bundled", "split": {"folds": 2}, "budgets": [2]}],
    },
}


def small_study(methods=None, datasets=None, **selection):
    """The smallest configuration, with more entries and changes to its selection study."""
    entries = {"methods": methods or {}, "datasets": datasets or {}}
    if "lineup" in selection:
        selection["methods"] = selection.pop("lineup")
    if "benchmarks" in selection:
        selection["datasets"] = selection.pop("benchmarks")
    return SMALL_STUDY | entries | {"selection": SMALL_STUDY["selection"] | selection}


class Project:
    """A user's folder, in which the workflow runs."""

    def __init__(self, folder, config=None, name="study"):
        self.folder, self.name, self.environment = folder, name, dict(os.environ)
        folder.mkdir(exist_ok=True)
        if config:
            self.configure(config)

    def configure(self, config):
        (self.folder / f"{self.name}.yaml").write_text(yaml.safe_dump(config, sort_keys=False))

    def command(self, *arguments):
        cores = [] if {"--cores", "--profile"} & set(arguments) else ["--cores", "2"]
        config = self.folder / f"{self.name}.yaml"
        chosen = ["--configfile", config.name] if config.exists() else []
        return [*HANDFUL, "run", *chosen, *cores, "--nocolor", *map(str, arguments)]

    def run(self, *arguments, check=True, prefix=()):
        done = subprocess.run(
            [*prefix, *self.command(*arguments)],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        assert (done.returncode == 0) == check, done.stdout + done.stderr
        return done

    def tabulate(self, *arguments, **options):
        """Run as far as the tidy table, since figures take longer than all before them."""
        return self.run(f"reports/{self.name}/tables/selection.csv", *arguments, **options)

    def read(self):
        """Read the datasets alone. What is stored of them cannot be known before."""
        self.run("--until", "read")

    def pending(self, *targets):
        """The rules that a run would run now, as Snakemake lists them."""
        said = self.run("--dry-run", *targets).stdout
        return set(re.findall(r"^(\w+) +\d+$", said, flags=re.MULTILINE)) - {"all", "total"}

    def missing(self):
        """The methods that a run would fit now, and those whose stored fits it would score."""
        self.pending()
        worklist = self.folder / "data" / "jobs" / self.name / "selection" / "table.json"
        cells = [entry["cell"] for entry in json.loads(worklist.read_text())["entries"]]
        with chdir(self.folder):
            found = missing_fits(cells), missing_scores(cells)
        return tuple(sorted({one.path.parent.name for one in lacking}) for lacking in found)

    @property
    def report(self):
        return self.folder / "reports" / self.name

    def table(self, study="selection"):
        return pd.read_csv(self.report / "tables" / f"{study}.csv")

    def copy(self, folder):
        shutil.copytree(self.folder, folder)
        return Project(folder, name=self.name)


def compiled(folder):
    """Run LaTeX on a folder's paper.tex, and return its log."""
    if not shutil.which("pdflatex") and not os.environ.get("CI"):
        pytest.skip("It needs pdflatex.")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return (folder / "paper.log").read_text(errors="replace")


def without_timings(table):
    return table.loc[:, ~table.columns.str.endswith("seconds")]


def write_digits(folder, names, per_class=12):
    """Write a folder of PNG digits for each name, and return the paths."""
    digits, paths = load_digits(), []
    for digit, name in enumerate(names):
        (folder / name).mkdir(parents=True, exist_ok=True)
        for number, image in enumerate(digits.images[digits.target == digit][:per_class]):
            paths.append(folder / name / f"{digit}-{number}.png")
            Image.fromarray((image * 15).astype(np.uint8)).save(paths[-1])
    return paths


def write_video(path, frames):
    import av

    with av.open(path, "w") as video:
        stream = video.add_stream("mpeg4", rate=25, options={"qmax": "3"})
        stream.height, stream.width = frames[0].shape[:2]
        for frame in frames:
            video.mux(stream.encode(av.VideoFrame.from_ndarray(frame, format="rgb24")))
        video.mux(stream.encode())


def image_records(paths):
    """Images as a Parquet file of Hugging Face's holds them."""
    return [{"bytes": path.read_bytes(), "path": path.name} for path in paths]
