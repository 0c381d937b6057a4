"""Rule `page`."""

from pathlib import Path
from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.runner import run

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    from handful.experiments.workflow.jobs.documents import fill

    template, page = Path(snakemake.input.template), Path(snakemake.output.page)
    given = snakemake.params
    fill(template, given.published, given.wrapped, given.colours, page)


if __name__ == "__main__":
    run(main, globals()["snakemake"], in_pool=True)
