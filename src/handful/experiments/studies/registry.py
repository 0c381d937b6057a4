"""The studies, by their names in a configuration. Each is the folder of that name."""

from handful.experiments.studies.dictionary.tasks import DICTIONARY
from handful.experiments.studies.metric.tasks import METRIC
from handful.experiments.studies.outliers.tasks import OUTLIERS
from handful.experiments.studies.propagation.tasks import PROPAGATION
from handful.experiments.studies.prototypes.tasks import PROTOTYPES
from handful.experiments.studies.selection.tasks import SELECTION
from handful.experiments.studies.summaries.tasks import SUMMARIES
from handful.experiments.studies.training.tasks import TRAINING

STUDIES = {
    "selection": SELECTION,
    "outliers": OUTLIERS,
    "summaries": SUMMARIES,
    "prototypes": PROTOTYPES,
    "dictionary": DICTIONARY,
    "metric": METRIC,
    "propagation": PROPAGATION,
    "training": TRAINING,
}


def section_path(study: str) -> str:
    """Name the function that yields a study's section of the report."""
    return f"handful.experiments.studies.{study}.section.section"
