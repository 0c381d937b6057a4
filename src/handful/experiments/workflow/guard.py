"""Runs methods in a child process, so that a hang or a crash costs only that measurement.

A signal cannot interrupt compiled code, and no `except` catches a segmentation fault.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection

from sklearn.exceptions import ConvergenceWarning

from handful.core.errors import NotApplicableError
from handful.evaluation.trial import Outcome

_MAX_WARNINGS = 3


def run_guarded(tasks: Sequence[Callable[[], Outcome]], time_limit: float) -> Iterator[Outcome]:
    """Yield each task's outcome, with its `status` and any `reason`. Only lack of memory raises."""
    context = multiprocessing.get_context("fork")
    done = 0
    while done < len(tasks):
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=_serve, args=(tasks[done:], sender))
        child.start()
        sender.close()
        try:
            while done < len(tasks):
                done += 1
                if not receiver.poll(time_limit):
                    yield failure("timeout", f"It passed the time limit of {time_limit:g} s.")
                    break
                try:
                    outcome = receiver.recv()
                except EOFError:
                    child.join()
                    if child.exitcode == -signal.SIGKILL:  # How the kernel answers lack of memory.
                        raise MemoryError("The method was killed.") from None
                    yield failure("failed", f"It crashed with exit code {child.exitcode}.")
                    break
                if isinstance(outcome, MemoryError):
                    raise outcome
                yield outcome
        finally:
            child.kill()
            child.join()
            receiver.close()


def failure(status: str, reason: str) -> Outcome:
    return Outcome({"status": status, "reason": " ".join(reason.split())})


def _serve(tasks: Sequence[Callable[[], Outcome]], sender: Connection) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for task in tasks:
        outcome = _attempt(task)
        sys.stdout.flush()
        sys.stderr.flush()
        sender.send(outcome)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _attempt(task: Callable[[], Outcome]) -> Outcome | MemoryError:
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            outcome = task()
    except MemoryError as error:
        return MemoryError(str(error))
    except NotApplicableError as error:
        return failure("not applicable", str(error))
    except Exception as error:
        traceback.print_exc()
        return failure("failed", f"{type(error).__name__}: {error}")
    messages = list(dict.fromkeys(" ".join(str(warning.message).split()) for warning in caught))
    print(*messages, sep="\n", end="\n" if messages else "", file=sys.stderr)
    outcome.measures |= {
        "status": "ok",
        "converged": not any(issubclass(w.category, ConvergenceWarning) for w in caught),
        "warnings": " ".join(messages[:_MAX_WARNINGS]),
    }
    return outcome
