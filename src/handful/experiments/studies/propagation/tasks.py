"""What each of its lists of methods is asked to do."""

from handful.experiments.studies.study import Study, Task

PROPAGATION = Study(
    {
        "methods": Task("propagation.protocol.propagate", "trial"),
        "judged": Task(
            "propagation.protocol.propagate", "trial", is_evaluated=True, only_headline=True
        ),
        "selectors": Task("propagation.protocol.label_chosen", "trial", always=("random_labels",)),
        "online": Task("propagation.protocol.learn_online", "trial", only_headline=True),
    },
    has_details=True,
)
