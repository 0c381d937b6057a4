"""What each of its lists of methods is asked to do."""

from handful.experiments.studies.study import Study, Task

DICTIONARY = Study(
    {
        "methods": Task("dictionary.protocol.learn"),
        "judged": Task("dictionary.protocol.represent", is_evaluated=True),
    }
)
