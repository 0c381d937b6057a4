"""Runs the call that the plan made for a Snakemake job."""

import json
import os
import resource
import sys
import traceback
from inspect import signature
from pathlib import Path
from time import perf_counter
from typing import Any

from handful.catalogue.loading import load
from handful.core.errors import InputError

_PROCESSES = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def run_job(snakemake: Any) -> None:
    """Call the job's function on its outputs and arguments, with all that it prints in its log."""
    terminal = os.fdopen(os.dup(sys.stderr.fileno()), "w")
    with Path(snakemake.log[0]).open("w") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    start = perf_counter()
    order = json.loads(snakemake.params.order)
    # These decide no result, so they are not arguments and changing them makes nothing stale.
    circumstances = {
        "time_limit": float(snakemake.config["time_limit"]),
        "key": order["key"],
        "inputs": list(snakemake.input),
    }
    try:
        function = load(order["function"])
        wanted = {k: v for k, v in circumstances.items() if k in signature(function).parameters}
        function(*map(Path, snakemake.output), **order["arguments"], **wanted)
    except Exception as error:
        traceback.print_exc()
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        print(f"Error: {cause}", file=terminal, flush=True)
        sys.exit(1)
    peak = max(resource.getrusage(who).ru_maxrss for who in _PROCESSES)
    print(f"Took {perf_counter() - start:.1f} s, and at most {peak / _PER_MEGABYTE:.0f} MB.")
