"""Rule `download`."""

from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.download import download
from handful.experiments.workflow.jobs.runner import run
from handful.experiments.workflow.worklists import (
    Download,
    read_worklist,
)

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    files: Download = read_worklist(snakemake.input.worklist)
    download(files)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
