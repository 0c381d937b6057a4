"""Rule `explore`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.notebook import execute
from handful.experiments.workflow.jobs.runner import run

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    tables = Path(snakemake.input.tables[0]).parent
    execute(Path(snakemake.input.notebook), tables, Path(snakemake.output.notebook))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
