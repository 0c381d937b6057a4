"""The tidy tables: where they are, and which columns tell one row from another."""

from pathlib import Path
from typing import TypedDict

# What was fitted, on which training set; a measurement adds who made the predictions.
FIT_KEYS = [
    *("dataset", "features", "method", "budget", "split"),
    *("task", "n_train", "contamination", "level"),
]
MEASUREMENT_KEYS = [*FIT_KEYS, "classifier"]
SCORES = ["accuracy", "balanced_accuracy", "macro_f1"]
WORTH_RETRYING = ("failed", "timeout")


def tables_in(folder: str | Path, study: str) -> list[str]:
    """Find a study's tidy table in a folder, then its table of details. Either may be gzipped."""
    names = [f"{study}{part}.csv{packing}" for part in ("", "_details") for packing in ("", ".gz")]
    return [str(Path(folder, name)) for name in names if Path(folder, name).exists()]


class Look(TypedDict, total=False):
    """How the configuration wants a study shown.

    Attributes
    ----------
    width, methods, rest, labels, colours : the keys of `figures`
    usual_colours : the catalogue's, by a method's name and by its title
    control, listed : what a redraw asks of the tables. For each dataset to keep, or under ""
        for all, `listed` has the names to keep of each task's methods and of the "classifiers".
    """

    width: str
    methods: list[str]
    rest: str
    labels: dict[str, str]
    colours: dict[str, str]
    usual_colours: dict[str, str]
    control: str
    listed: dict[str, dict[str, list[str]]]
