"""Rule `figure`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.runner import run
from handful.experiments.workflow.report_worklists import Section
from handful.experiments.workflow.worklists import read_worklist

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    from handful.experiments.workflow.jobs.drawing import draw_section

    section: Section = read_worklist(snakemake.input.worklist)
    draw_section(section, Path(snakemake.output.section), Path(snakemake.output.previews))


if __name__ == "__main__":
    run(main, globals()["snakemake"], in_pool=True)
