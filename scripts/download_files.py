"""Rule `download`."""

from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.download import download
from handful.experiments.workflow.jobs.runner import running
from handful.experiments.workflow.worklists import (
    Download,
    read_worklist,
)

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake

snakemake: "Snakemake"

with running(snakemake):
    files: Download = read_worklist(snakemake.input.worklist)
    download(files)
