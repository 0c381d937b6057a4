"""Rule `environment`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.environments import create
from handful.experiments.workflow.jobs.runner import running

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake

snakemake: "Snakemake"

with running(snakemake):
    create(Path(snakemake.input.definition), Path(snakemake.output.folder))
