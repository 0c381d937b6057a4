"""What each of its lists of methods is asked to do."""

from handful.experiments.studies.study import Study, Task

SELECT = Task(
    "selection.protocol.select", "budget", is_evaluated=True, always=("random", "all_data")
)
SELECTION = Study({"methods": SELECT}, takes_numbers=True)
