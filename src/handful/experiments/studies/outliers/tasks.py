"""What each of its lists of methods is asked to do."""

from handful.experiments.studies.selection.tasks import SELECT
from handful.experiments.studies.study import Study, Task

OUTLIERS = Study({"methods": SELECT, "detectors": Task("outliers.protocol.detect")})
