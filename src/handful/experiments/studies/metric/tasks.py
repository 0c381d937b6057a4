"""What each of its lists of methods is asked to do."""

from handful.experiments.studies.selection.tasks import SELECT
from handful.experiments.studies.study import Study, Task

METRIC = Study(
    {
        "methods": Task("metric.protocol.learn"),
        "unranked": Task("metric.protocol.learn"),
        "judged": Task("metric.protocol.represent", is_evaluated=True),
        "selectors": SELECT,
    },
    has_details=True,
)
