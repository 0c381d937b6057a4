"""Rule `comparison`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.comparing import compare
from handful.experiments.workflow.jobs.runner import running

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake

snakemake: "Snakemake"

with running(snakemake):
    tables = dict(zip(snakemake.params.studies, snakemake.input.tables, strict=True))
    compare(tables, snakemake.params.earlier, Path(snakemake.output.comparison))
