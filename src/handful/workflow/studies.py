"""The studies: for each, the tasks that it sets and the module that reports it."""

from dataclasses import dataclass
from pathlib import Path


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
    only_headline : whether it runs at the headline budget alone
    """

    protocol: str
    budget: str | None = None
    is_judged: bool = False
    always: tuple[str, ...] = ()
    only_headline: bool = False


@dataclass(frozen=True)
class Study:
    """`tasks` is keyed by the list in the configuration that names each task's methods."""

    tasks: dict[str, Task]
    has_details: bool = False
    needs_test_set: bool = True


_SELECT = Task("selection.select", "budget", is_judged=True, always=("random", "all_data"))
_REPRESENT = Task("representation.represent", is_judged=True)

STUDIES = {
    "selection": Study({"methods": _SELECT}),
    "outliers": Study({"methods": _SELECT, "detectors": Task("detection.detect")}),
    "summaries": Study(
        {"methods": Task("summaries.summarise", "budget", always=("random", "uniform"))},
        has_details=True,
        needs_test_set=False,
    ),
    "prototypes": Study(
        {
            "methods": Task("prototypes.learn_prototypes", "n_prototypes"),
            "automatic": Task("prototypes.learn_prototypes"),
        },
        has_details=True,
    ),
    "dictionary": Study(
        {"methods": Task("representation.learn"), "judged": _REPRESENT},
    ),
    "metric": Study(
        {"methods": Task("representation.learn"), "judged": _REPRESENT, "selectors": _SELECT},
        has_details=True,
    ),
    "propagation": Study(
        {
            "methods": Task("propagation.propagate", "trial"),
            "judged": Task("propagation.propagate", "trial", is_judged=True, only_headline=True),
            "selectors": Task("propagation.label_chosen", "trial", always=("random_labels",)),
            "online": Task("propagation.learn_online", "trial", only_headline=True),
        },
        has_details=True,
    ),
}


def tables_in(folder: str | Path, study: str) -> list[str]:
    """Find a study's tidy table in a folder, then its table of details. Either may be gzipped."""
    names = [f"{study}{part}.csv{packing}" for part in ("", "_details") for packing in ("", ".gz")]
    return [str(Path(folder, name)) for name in names if Path(folder, name).exists()]
