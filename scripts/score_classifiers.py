"""Rules `evaluate` and `train`."""

from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.fitting import Measurer
from handful.experiments.workflow.jobs.runner import run
from handful.experiments.workflow.worklists import (
    Batch,
    read_worklist,
)

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    batch: Batch = read_worklist(snakemake.input.worklist)
    time_limit = float(snakemake.config["time_limit"])
    Measurer(batch, time_limit, snakemake.threads, snakemake.log[0]).evaluate()


if __name__ == "__main__":
    run(main, globals()["snakemake"])
