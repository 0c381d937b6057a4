"""What each of its lists of methods is asked to do."""

from handful.experiments.studies.study import Study, Task

SUMMARIES = Study(
    {"methods": Task("summaries.protocol.summarise", "budget", always=("random", "uniform"))},
    has_details=True,
    needs_test_set=False,
)
