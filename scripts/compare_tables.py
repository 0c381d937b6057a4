"""Rule `comparison`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.comparing import compare
from handful.experiments.workflow.jobs.runner import run

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    tables = dict(zip(snakemake.params.studies, snakemake.input.tables, strict=True))
    compare(tables, snakemake.params.earlier, Path(snakemake.output.comparison))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
