"""Rule `read`."""

from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.runner import run
from handful.experiments.workflow.worklists import (
    Reading,
    read_worklist,
)

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    from handful.experiments.workflow.jobs.reading import read

    reading: Reading = read_worklist(snakemake.input.worklist)
    read(reading)


if __name__ == "__main__":
    run(main, globals()["snakemake"], in_pool=True)
