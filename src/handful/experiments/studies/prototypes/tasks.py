"""What each of its lists of methods is asked to do."""

from handful.experiments.studies.study import Study, Task

PROTOTYPES = Study(
    {
        "methods": Task("prototypes.protocol.learn_prototypes", "n_prototypes"),
        "automatic": Task("prototypes.protocol.learn_prototypes"),
    },
    has_details=True,
)
