"""Rule `features`."""

from typing import TYPE_CHECKING

from handful.experiments.workflow.jobs.runner import run
from handful.experiments.workflow.worklists import (
    Trials,
    read_worklist,
)

if TYPE_CHECKING:
    from snakemake.iocontainers import Snakemake


def main(snakemake: "Snakemake") -> None:
    from handful.experiments.workflow.jobs.features import extract
    from handful.experiments.workflow.jobs.splitting import split

    trials: Trials = read_worklist(snakemake.input.worklist)
    split(trials["splitting"], trials["splits"])
    for features in trials["feature_sets"]:
        extract(trials["splitting"], features)


if __name__ == "__main__":
    run(main, globals()["snakemake"], in_pool=True)
