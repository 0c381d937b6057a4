"""What a study declares about itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Task:
    """What one list of methods in a study's configuration is asked to do.

    Attributes
    ----------
    protocol : the function, under this package, that runs one method on one trial
    budget : the estimator's parameter that each budget sets; "trial" if the protocol uses the
        budget itself; None if the task has no budgets
    is_evaluated : whether the study's classifiers then train on the outcome
    always : methods that take part even if the configuration leaves them out
    only_headline : whether it runs at the headline budget alone
    takes_scalings : whether its selectors also choose in the study's `scalings`
    crosses_models : whether every classifier judges the picks that a wrapper made for each
    """

    protocol: str
    budget: str | None = None
    is_evaluated: bool = False
    always: tuple[str, ...] = ()
    only_headline: bool = False
    takes_scalings: bool = False
    crosses_models: bool = False


@dataclass(frozen=True)
class Study:
    """`tasks` is keyed by the list in the configuration that names each task's methods."""

    tasks: dict[str, Task]
    has_details: bool = False
    needs_test_set: bool = True
    takes_numbers: bool = False
