"""Rule `environment`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.environments import create
from handful.experiments.workflow.jobs.runner import run

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    create(Path(snakemake.input.definition), Path(snakemake.output.folder))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
