"""Runs the `main` of a rule's script, with all that it prints in the job's log."""

import gc
import os
import resource
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

from handful.core.errors import InputError
from handful.experiments.workflow.pool import has_pool, worker
from handful.experiments.workflow.workers import Call, print_to

_PROCESSES = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def run(main: Callable[[Any], None], snakemake: Any, *, in_pool: bool = False) -> None:
    """`in_pool` has one of the pool's workers call it, which has the libraries loaded.

    The output `done` is written here, not by `touch()`: a cluster may call a lost job a success.
    """
    terminal, log = os.fdopen(os.dup(sys.stderr.fileno()), "w"), snakemake.log[0]
    print_to(log)
    start = perf_counter()
    try:
        if in_pool and has_pool(snakemake.threads):
            with worker() as call:
                call(Call(f"{__name__}.run_main", (main.__globals__["__file__"], snakemake), log))
        else:
            main(snakemake)
    except Exception as error:
        traceback.print_exc()
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        print(f"Error: {cause}", file=terminal, flush=True)
        sys.exit(1)
    if flag := snakemake.output.get("done"):
        Path(flag).touch()
    peak = max(resource.getrusage(who).ru_maxrss for who in _PROCESSES) / _PER_MEGABYTE
    memory = "" if has_pool(1) else f", and at most {peak:.0f} MB in one process"
    print(f"Took {perf_counter() - start:.1f} s{memory}.")
    gc.freeze()  # Collecting the libraries' objects would take a quarter of a second.


def run_main(script: str, snakemake: Any) -> None:
    runpy.run_path(script)["main"](snakemake)
