"""Rule `figure`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.drawing import draw_section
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
    draw_section(section, Path(snakemake.output.section), Path(snakemake.output.previews))
