"""Rule `pack`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.archiving import pack
from handful.experiments.workflow.jobs.runner import running
from handful.experiments.workflow.worklists import (
    Report,
    read_worklist,
)

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake

snakemake: "Snakemake"

with running(snakemake):
    report: Report = read_worklist(snakemake.input.worklist)
    pack(report, Path(snakemake.output.archive))
