"""Rule `index`, and the rule of each study."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.indexing import write_index
from handful.experiments.workflow.jobs.runner import run
from handful.experiments.workflow.report_worklists import Report
from handful.experiments.workflow.worklists import read_worklist

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    report: Report = read_worklist(snakemake.input.worklist)
    write_index(report, Path("reports", report["run"]))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
