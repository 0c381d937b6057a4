"""Rule `pack`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.runner import run
from handful.experiments.workflow.report_worklists import Report
from handful.experiments.workflow.worklists import read_worklist

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    from handful.experiments.workflow.jobs.archiving import pack

    report: Report = read_worklist(snakemake.input.worklist)
    pack(report, Path(snakemake.output.archive))


if __name__ == "__main__":
    run(main, globals()["snakemake"], in_pool=True)
