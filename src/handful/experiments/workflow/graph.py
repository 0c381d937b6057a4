"""The jobs of a run, and the answers that the rules need about them."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from handful.experiments.workflow.fingerprints import code_digest, digest

# Each rule's function under handful.experiments.workflow.jobs, and its output.
STORED = {
    "download": ("download.download", "data/raw/{name}"),
    "read": ("reading.read", "data/readings/{name}.npz"),
    "split": ("splitting.split", "data/splits/{name}.npz"),
    "features": ("features.extract", "data/features/{name}.npz"),
    "fit": ("fitting.fit", "data/results/{name}.fit.npz"),
    "evaluate": ("evaluating.evaluate", "data/results/{name}.scores.npz"),
}
_RUNNER = "handful.experiments.workflow.jobs.runner.run_job"


@dataclass(frozen=True)
class Job:
    """A call of `function` that needs the files `inputs`. `key` changes if its result may."""

    function: str
    arguments: dict[str, Any]
    inputs: list[str]
    key: str

    @classmethod
    def of(
        cls,
        function: str,
        arguments: dict[str, Any],
        inputs: Iterable[str] = (),
        code: Iterable[str] = (),
        content: Any = None,
    ) -> "Job":
        """`code` and `content` are what the function uses beyond its imports and arguments."""
        function = f"handful.experiments.workflow.jobs.{function}"
        key = digest([function, arguments, content, code_digest([function, _RUNNER, *code])])
        return cls(function, arguments, list(inputs), key)


class Graph:
    """Jobs by rule and name. A stored result's name ends in its key."""

    def __init__(self) -> None:
        self.jobs: dict[tuple[str, str], Job] = {}

    def store(
        self,
        rule: str,
        stem: str,
        inputs: Mapping[str, str],
        arguments: Mapping[str, Any],
        code: Iterable[str] = (),
        content: Any = None,
    ) -> str:
        """Add a job that writes under data/, and return its output's path."""
        function, pattern = STORED[rule]
        job = Job.of(function, {**inputs, **arguments}, inputs.values(), code, content)
        if rule == "download":  # Its checksums settle its content, whatever code fetches it.
            job = replace(job, key=digest([file["checksum"] for file in arguments["files"]]))
        self.jobs[rule, f"{stem}-{job.key}"] = job
        return pattern.format(name=f"{stem}-{job.key}")

    @staticmethod
    def output(rule: str) -> str:
        return STORED[rule][1]

    def inputs(self, rule: str) -> Callable[[Any], list[str]]:
        """Return a rule's input function."""
        return lambda wildcards: self.jobs[rule, wildcards.get("name", rule)].inputs

    def order(self, rule: str) -> Callable[[Any], str]:
        """Return the function that gives a rule's one parameter: its call, as JSON."""

        def as_json(wildcards: Any) -> str:
            job = self.jobs[rule, wildcards.get("name", rule)]
            return json.dumps(
                {"function": job.function, "arguments": job.arguments, "key": job.key}
            )

        return as_json
