"""What each of its lists of methods is asked to do."""

from dataclasses import replace

from handful.experiments.studies.study import Study, Task

_PLAIN = Task("selection.protocol.select", "budget", is_evaluated=True)
SELECT = replace(_PLAIN, always=("random", "all_data"), takes_scalings=True)
SELECTION = Study(
    {
        "methods": SELECT,
        "unranked": replace(_PLAIN, only_headline=True),
        "transfer": replace(_PLAIN, only_headline=True, crosses_models=True),
    },
    takes_numbers=True,
)
