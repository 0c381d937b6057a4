"""`handful run`: the workflow, from wherever the package is installed."""

import os
import sys
from pathlib import Path
from typing import NoReturn

import handful
from handful.experiments.studies.registry import STUDIES

_PARALLELISM = ("--cores", "-c", "--jobs", "-j", "--profile")
_TARGETS = (*STUDIES, "figures", "notebook", "compare", "archive", "docs")


def workflow_folder() -> Path:
    """Find the Snakefile's folder: inside an installed package, or at the top of a checkout."""
    package = Path(handful.__file__).parent
    return package / "pipeline" if (package / "pipeline").is_dir() else package.parents[1]


def targets_first(arguments: list[str]) -> list[str]:
    """Move the targets that Snakemake would take for more values of --configfile or --config."""
    targets, others, option = [], [], ""
    for word in arguments:
        option = word if word.startswith("-") else option
        if option.startswith("--config") and word in _TARGETS and not Path(word).is_file():
            targets.append(word)
        else:
            others.append(word)
    return targets + others


def run(arguments: list[str]) -> NoReturn:
    """Become Snakemake. It gets every core by default, and finds our profiles by name."""
    folder = workflow_folder()
    for index, name in enumerate(arguments[1:], start=1):
        bundled = folder / "profiles" / name
        if arguments[index - 1] == "--profile" and not Path(name).exists() and bundled.is_dir():
            arguments[index] = str(bundled)
    cores = [] if any(a.startswith(_PARALLELISM) for a in arguments) else ["--cores", "all"]
    # Jobs and profiles call programs of this environment, which may not have been activated.
    os.environ["PATH"] = os.pathsep.join(
        [str(Path(sys.executable).parent), os.environ.get("PATH", "")]
    )
    ours = [*cores, "--snakefile", str(folder / "Snakefile")]
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *ours, *targets_first(arguments)])
