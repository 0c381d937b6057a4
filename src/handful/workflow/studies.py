"""The studies: for each, the tasks that it sets and the module that reports it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Task:
    """What one list of methods in a study's configuration is asked to do.

    Attributes
    ----------
    protocol : the function, under `handful.studies`, that runs one method on one trial
    budget : the estimator's parameter that each budget sets; "trial" if the protocol uses the
        budget itself; None if the task has no budgets
    is_judged : whether the study's classifiers then train on the outcome
    always : methods that take part even if the configuration leaves them out
    """

    protocol: str
    budget: str | None = None
    is_judged: bool = False
    always: tuple[str, ...] = ()


@dataclass(frozen=True)
class Study:
    """`tasks` is keyed by the list in the configuration that names each task's methods."""

    tasks: dict[str, Task]
    has_details: bool = False
    needs_test_set: bool = True


_SELECT = Task("selection.select", "budget", is_judged=True, always=("random", "all_data"))

STUDIES = {
    "selection": Study({"methods": _SELECT}),
    "outliers": Study({"methods": _SELECT, "detectors": Task("detection.detect")}),
    "summaries": Study(
        {"methods": Task("summaries.summarise", "budget", always=("random", "uniform"))},
        has_details=True,
        needs_test_set=False,
    ),
}
