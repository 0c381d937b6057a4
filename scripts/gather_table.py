"""Rule `table`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.runner import running
from handful.experiments.workflow.jobs.tabulating import tabulate
from handful.experiments.workflow.worklists import (
    Table,
    read_worklist,
)

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake

snakemake: "Snakemake"

with running(snakemake):
    table: Table = read_worklist(snakemake.input.worklist)
    tabulate(table, Path(snakemake.output.table))
