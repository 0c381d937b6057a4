"""Builds the conda environment of a method that is a command."""

import subprocess
from pathlib import Path

from handful.core.programs import conda


def create(definition: Path, folder: Path) -> None:
    where = ["--file", str(definition), "--prefix", str(folder.resolve())]
    subprocess.run([conda(), "env", "create", "--yes", *where], check=True)
