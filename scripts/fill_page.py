"""Rule `page`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.documents import fill
from handful.experiments.workflow.jobs.runner import running

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake

snakemake: "Snakemake"

with running(snakemake):
    template, page = Path(snakemake.input.template), Path(snakemake.output.page)
    fill(template, snakemake.params.published, snakemake.params.wrapped, page)
