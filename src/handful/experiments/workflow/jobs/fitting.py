"""Makes the fits and the scores that a batch lacks, and stores each as it ends."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from handful.core.errors import InputError
from handful.core.files import claim
from handful.datasets.readers.folders import content_digest
from handful.evaluation.trial import LEFT_FOR_CLASSIFIERS, UNFINISHED, Outcome
from handful.experiments.workflow.measurements import Fit, Score, missing_fits, missing_scores
from handful.experiments.workflow.pool import Caller, worker
from handful.experiments.workflow.provenance import circumstances
from handful.experiments.workflow.resources import threads_per_worker
from handful.experiments.workflow.storage import arrays_digest, load_result, save_result
from handful.experiments.workflow.workers import Call, CrashError
from handful.experiments.workflow.worklists import Batch

Measurement = TypeVar("Measurement", Fit, Score)
# By name, so that only the workers pay for importing scikit-learn.
_MEASURING = "handful.experiments.workflow.jobs.measuring"
_WORTH_A_START = 5  # Seconds of work, before the number of workers doubles.


@dataclass(frozen=True)
class Measurer:
    """`threads` are the job's. A small trial takes one, and several are measured side by side."""

    batch: Batch
    time_limit: float
    threads: int
    log: str

    def fit(self) -> None:
        # Trial by trial, which is then read once.
        missing = sorted(missing_fits(self.batch["cells"]), key=lambda fit: fit.trial)
        calls, answers = {}, dict[str, Outcome]()
        with worker(self._threads_each) as first:
            for fit in missing:
                cell, parameter = fit.cell, None
                if (called := cell["budget_parameter"]) not in (None, "trial"):
                    # Only the method knows whether it takes a budget, or chooses its own size.
                    if cell["key"] not in answers:
                        answers[cell["key"]] = self._call(
                            first, "find_parameter", cell["method"], called
                        )
                    if (answer := answers[cell["key"]]).measures["status"] == UNFINISHED:
                        raise InputError(answer.measures["reason"])
                    if answer.measures["status"] != "ok":
                        _store_fit(fit, answer)
                        continue
                    parameter = answer.measures["parameter"]
                    fit = fit if parameter else fit._replace(budget=None)
                calls[fit.path] = (
                    fit,
                    ("fit", cell["protocol"], cell["method"], fit.trial, parameter, fit.budget),
                )
            self._measure(calls.values(), _store_fit, first)

    def evaluate(self) -> None:
        missing = sorted(missing_scores(self.batch["cells"]), key=lambda score: score.fit.judged_on)
        calls = [
            (s, ("score", s.classifier["recipe"], s.fit.judged_on, s.fit.path)) for s in missing
        ]
        with worker(self._threads_each) as first:
            self._measure(calls, _store_score, first)

    @property
    def _threads_each(self) -> int:
        return min(self.threads, threads_per_worker(self.batch))

    def _measure(
        self,
        calls: Iterable[tuple[Measurement, tuple[Any, ...]]],
        store: Callable[[Measurement, Outcome], None],
        first: Caller,
    ) -> None:
        """What is unfinished fails the job, so that a cluster retries it; but after the rest."""
        waiting, ended, each = deque(calls), threading.Event(), self._threads_each
        unfinished: dict[Path, str] = {}

        def measure(caller: Caller, measurement: Measurement, arguments: tuple[Any, ...]) -> None:
            with claim(path := measurement.path):  # Another study's job may want it too.
                if path.exists():
                    return
                outcome = self._edited(path) or self._call(caller, *arguments)
                outcome = self._edited(path) or outcome
                print(f"{path}: {outcome.measures['status']}", flush=True)
                if outcome.measures["status"] == UNFINISHED:
                    unfinished[path.parent] = outcome.measures["reason"]
                else:
                    store(measurement, outcome)

        def work(number: int) -> None:
            if ended.wait(_WORTH_A_START * number.bit_length()):
                return
            try:
                with worker(each) if number else nullcontext(first) as own:
                    while call := _next(waiting):
                        measure(own, *call)
            finally:
                waiting.clear()
                ended.set()

        with ThreadPoolExecutor(self.threads) as threads:
            list(threads.map(work, range(self.threads // each)))
        if unfinished and not self.batch["is_partial"]:
            raise InputError(" ".join(f"{f} is unfinished. {why}" for f, why in unfinished.items()))

    def _edited(self, result: Path) -> Outcome | None:
        """A key is of the code as the run found it, and must not get other code's result."""
        for file, planned in self.batch["users_files"][str(result.parent)].items():
            if not Path(file).exists() or content_digest(Path(file)) != planned:
                return Outcome.failure(
                    UNFINISHED, f"{file} changed during the run. Start it again."
                )
        return None

    def _call(self, caller: Caller, function: str, *arguments: Any) -> Outcome:
        try:
            return caller(Call(f"{_MEASURING}.{function}", arguments, self.log, self.time_limit))
        except TimeoutError as error:
            return Outcome.failure("timeout", str(error))
        except CrashError as error:
            return Outcome.failure("failed", str(error))
        except MemoryError as error:
            return Outcome.failure(UNFINISHED, f"MemoryError: {error}")


def _next(waiting: deque[Any]) -> Any:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _store_fit(fit: Fit, outcome: Outcome) -> None:
    trial = load_result(fit.trial)
    left = arrays_digest({name: outcome.arrays.get(name) for name in LEFT_FOR_CLASSIFIERS})
    about = {"protocol": fit.cell["protocol"], "method": fit.cell["method"], "left": left}
    record = {"trial": 0, "budget": fit.budget, **trial.records[0], **outcome.measures}
    save_result(
        fit.path,
        trial.about | {"trials": fit.trial} | about | circumstances(),
        [(record | {"details": outcome.details}, outcome.arrays)],
    )


def _store_score(score: Score, outcome: Outcome) -> None:
    name, trial = score.classifier["name"], score.fit.judged_on
    about = {
        "trials": trial,
        "fits": score.fit.path,
        "classifiers": {name: score.classifier["recipe"]},
    }
    save_result(
        score.path,
        load_result(trial).about | about | circumstances(),
        [({"fit_record": 0, "classifier": name, **outcome.measures}, outcome.arrays)],
    )
