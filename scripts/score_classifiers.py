"""Rule `evaluate`."""

from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.fitting import evaluate
from handful.experiments.workflow.jobs.runner import running
from handful.experiments.workflow.worklists import (
    Batch,
    read_worklist,
)

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake

snakemake: "Snakemake"

if __name__ == "__main__":  # Each worker imports this file too.
    with running(snakemake):
        batch: Batch = read_worklist(snakemake.input.worklist)
        evaluate(batch, time_limit=float(snakemake.config["time_limit"]), threads=snakemake.threads)
