"""Rule `read`."""

from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.reading import read
from handful.experiments.workflow.jobs.runner import running
from handful.experiments.workflow.worklists import (
    Reading,
    read_worklist,
)

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake

snakemake: "Snakemake"

with running(snakemake):
    reading: Reading = read_worklist(snakemake.input.worklist)
    read(reading)
