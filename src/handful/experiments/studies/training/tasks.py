"""What each of its lists of methods is asked to do."""

from dataclasses import replace

from handful.experiments.studies.selection.tasks import SELECT
from handful.experiments.studies.study import Study

# Training on all the data by a recipe for a few images would take days.
TRAINING = Study({"methods": replace(SELECT, always=("random",))})
