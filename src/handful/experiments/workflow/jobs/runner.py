"""What every script of the workflow does around its work."""

import gc
import os
import resource
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any

from handful.core.errors import InputError

_PROCESSES = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
_PER_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


@contextmanager
def running(snakemake: Any) -> Iterator[None]:
    """Send all output to the job's log, but a failure's cause to the terminal too.

    The output `done` is written here, not by `touch()`: a cluster may call a lost job a success.
    """
    terminal = os.fdopen(os.dup(sys.stderr.fileno()), "w")
    with Path(snakemake.log[0]).open("w") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    start = perf_counter()
    try:
        yield
    except Exception as error:
        traceback.print_exc()
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        print(f"Error: {cause}", file=terminal, flush=True)
        sys.exit(1)
    if flag := snakemake.output.get("done"):
        Path(flag).touch()
    used = [resource.getrusage(who) for who in _PROCESSES]
    print(
        f"Took {perf_counter() - start:.1f} s, "
        f"{sum(one.ru_utime + one.ru_stime for one in used):.1f} CPU seconds with its start, "
        f"and at most {max(one.ru_maxrss for one in used) / _PER_MEGABYTE:.0f} MB in one process."
    )
    gc.freeze()  # Collecting the libraries' objects would take a quarter of a second.
