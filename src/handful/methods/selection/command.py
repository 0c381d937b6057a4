"""Selectors that are programs in any language. docs/extending.md describes the exchange."""

import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from handful.core import clock
from handful.core.budget import Budget, check_budget
from handful.core.errors import CircumstanceError, NotApplicableError
from handful.core.programs import filled, in_environment, placeholders
from handful.core.types import Indices
from handful.methods.selection.base import Selector
from handful.methods.selection.picks import check_picks
from handful.methods.selection.samples import Samples


class Command(Selector):
    """Runs a program that chooses its own size.

    Parameters
    ----------
    line : the command, with placeholders. No shell reads it.
    environment : the folder of its conda environment, if it has one
    settings : the values of its own placeholders
    """

    def __init__(
        self,
        line: str,
        environment: str | None = None,
        settings: Mapping[str, Any] | None = None,
        random_state: int = 0,
    ) -> None:
        self.line = line
        self.environment = environment
        self.settings = settings
        self.random_state = random_state

    def _select(self, samples: Samples) -> Indices:
        return self._run(samples, {}, {})

    def _run(self, samples: Samples, values: dict[str, Any], tables: dict[str, Any]) -> Indices:
        tables = tables | {"features": samples.X, "labels": samples.y}
        with tempfile.TemporaryDirectory() as folder:
            files = {name: Path(folder, f"{name}.csv") for name in (*tables, "picks")}
            with clock.paused():
                for name in placeholders(self.line) & tables.keys():
                    np.savetxt(files[name], tables[name], fmt="%.17g", delimiter=",")
            values = {**(self.settings or {}), **values, **files, "seed": self.random_state}
            words = [filled(word, values) for word in shlex.split(self.line)]
            _execute(in_environment(words, self.environment))
            if not files["picks"].exists():
                raise RuntimeError("The command wrote nothing to {picks}.")
            picks = [int(word) for word in files["picks"].read_text("utf-8").split()]
        return check_picks(picks, len(samples.X), "The command's picks")


class BudgetedCommand(Command):
    """Runs a program that is told how many samples to keep."""

    def __init__(
        self,
        line: str,
        environment: str | None = None,
        settings: Mapping[str, Any] | None = None,
        random_state: int = 0,
        budget: Budget = 25,
    ) -> None:
        super().__init__(line, environment, settings, random_state)
        self.budget = budget

    def _check_parameters(self) -> None:
        check_budget(self.budget)

    def _select(self, samples: Samples) -> Indices:
        quotas = samples.quotas(self.budget)
        if "budget" in placeholders(self.line) and np.ptp(quotas):
            raise NotApplicableError("The classes' budgets differ, so the command needs {quotas}.")
        return self._run(samples, {"budget": int(quotas[0])}, {"quotas": quotas})


def _execute(words: list[str]) -> None:
    if not shutil.which(words[0]):
        raise CircumstanceError(f"There is no program {words[0]} that can be run here.")
    ended = subprocess.run(words, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE)
    said = ended.stderr.decode(errors="replace")
    sys.stderr.write(said)
    if -ended.returncode in (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        raise CircumstanceError("The command was killed, perhaps for lack of memory.")
    if ended.returncode:
        last = " ".join(said.strip().splitlines()[-2:])
        raise RuntimeError(f"The command ended with exit code {ended.returncode}. {last}")
