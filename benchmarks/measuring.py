"""Clocks, memory, and calls into the peers' environment."""

import multiprocessing
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from handful.core.clock import cpu_seconds
from handful.core.errors import NotApplicableError
from handful.core.threads import thread_count

ROOT = Path(__file__).parents[1]
_PEERS = ROOT / ".venv-peers" / "bin" / "python"
_PER_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024
_RELEASE = "5d09bd7"


class Row(NamedTuple):
    """One piece of work, and what it is set beside."""

    work: str
    seconds: float
    peer: str = ""
    peer_seconds: float = np.nan
    note: str = ""
    megabytes: float = np.nan


def timed(call: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    """Return the median of the seconds, and the last result.

    On one thread they are processor seconds, which other work on the machine changes little.
    """
    times, clock = [], cpu_seconds if thread_count() == 1 else perf_counter
    for _ in range(repeats):
        start = clock()
        result = call()
        times.append(clock() - start)
    return float(np.median(times)), result


def peak_megabytes() -> float:
    """The most that this process has held: libraries, input and all."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _PER_MEGABYTE


def isolated(call: Callable[[], dict[str, Any]], time_limit: float = 3600) -> dict[str, Any]:
    """Call in a forked process, whose peak memory is its own. The result gains a `status`."""

    def send() -> None:
        try:
            sender.send(call() | {"status": "ok"})
        except NotApplicableError as error:
            sender.send({"status": "not applicable", "reason": str(error)})

    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=send)
    child.start()
    sender.close()
    try:
        if receiver.poll(time_limit):
            return receiver.recv()
        return {"status": "timeout", "reason": f"It took over {time_limit:g} s."}
    except EOFError:
        return {"status": "failed", "reason": "It ended without a result."}
    finally:
        child.kill()
        child.join()


def peer(name: str, /, **arguments: Any) -> dict[str, Any]:
    """Call a function of peers.py, on one thread."""
    limits = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    with tempfile.TemporaryDirectory() as folder:
        np.savez(file := Path(folder, "arrays.npz"), **arguments)
        command = [_PEERS, "-W", "ignore", Path(__file__).with_name("peers.py"), name, file]
        subprocess.run(command, check=True, env=os.environ | limits)
        with np.load(file) as results:
            return {key: value[()] for key, value in results.items()}


def released() -> Path:
    """Return a checkout of release 0.1.0, beside the other peers."""
    folder = ROOT / ".venv-peers" / "handful-0.1.0"
    if not folder.exists():
        with tempfile.TemporaryDirectory() as scratch:
            archive = Path(scratch, "release.tar")
            subprocess.run(["git", "archive", "--output", archive, _RELEASE], cwd=ROOT, check=True)
            shutil.unpack_archive(archive, folder)
    return folder


def command_use(command: Sequence[Any], checkout: Path, folder: str | Path) -> tuple[float, float]:
    """Return the processor seconds and peak megabytes of a command, on a checkout's code."""
    limits = {"OMP_NUM_THREADS": str(thread_count()), "PYTHONPATH": str(checkout / "src")}
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    process = subprocess.Popen(command, cwd=folder, env=os.environ | limits, **quiet)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed.")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / _PER_MEGABYTE
