"""Rule `one_figure`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.drawing import draw_figure
from handful.experiments.workflow.jobs.runner import running
from handful.experiments.workflow.worklists import (
    Section,
    read_worklist,
)

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake

snakemake: "Snakemake"

with running(snakemake):
    section: Section = read_worklist(snakemake.input.worklist)
    draw_figure(section, Path(snakemake.output.figure))
