"""Rule `table`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.runner import run
from handful.experiments.workflow.report_worklists import Table
from handful.experiments.workflow.worklists import read_worklist

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    from handful.experiments.workflow.jobs.tabulating import tabulate

    table: Table = read_worklist(snakemake.input.worklist)
    tabulate(table, Path(snakemake.output.table))


if __name__ == "__main__":
    run(main, globals()["snakemake"], in_pool=True)
