"""The result of `select`."""

from dataclasses import astuple
from functools import cached_property
from os import PathLike
from pathlib import Path

import pandas as pd

from handful.core.errors import InputError
from handful.core.progress import progress
from handful.core.types import Indices
from handful.curation.copying import copy_out
from handful.curation.output import OutputFolder
from handful.curation.pages import selection_page
from handful.curation.result import Result
from handful.curation.shortlist import Shortlist
from handful.curation.summary import summary_lines
from handful.evaluation.cost import TRAINING_SETS
from handful.rendering.spreadsheets import write_csv

_FILES = ("selected.csv", "rejected.csv", "cost.csv", "report.html")


def selection_folder(folder: str | PathLike[str], source: Path | None) -> OutputFolder:
    """Open the folder for a selection, or refuse it if a user's file is in the way."""
    return OutputFolder(Path(folder).expanduser(), "select", source, _FILES)


class Selection(Result):
    """What `select` returns. It prints as its summary, and shows its report in a notebook.

    Its frames are the CSV files of the same names. Ids and labels are text.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> result = handful.select(*load_iris(return_X_y=True), per_class=2)
    >>> result.summary.splitlines()[0]
    'Kept 6 of 150 rows in 3 classes.'
    >>> result.selected["rank"].tolist()
    [1, 2, 1, 2, 1, 2]
    """

    def __init__(self, shortlist: Shortlist, source: Path | None, header: bool | None) -> None:
        self._shortlist, self._header = shortlist, header
        self._source = source and source.absolute()
        self._version = _version(self._source)

    @property
    def indices(self) -> Indices:
        """The picks' positions in the input, for `frame.iloc` or an array; best first per class."""
        return self._shortlist.dataset.positions[self._shortlist.picks]

    @property
    def selected(self) -> pd.DataFrame:
        """`index, id, label, rank`: one row per pick."""
        data, picks = self._shortlist.dataset, self._shortlist.picks
        frame = pd.DataFrame(
            {"index": self.indices, "id": data.ids[picks], "label": data.labels[picks]}
        )
        return frame.assign(rank=1 + frame.groupby(data.y[picks]).cumcount())

    @property
    def rejected(self) -> pd.DataFrame:
        """`index, id, label, reason, score, suggested_label`: what was left out or barred."""
        return self._shortlist.rejects().drop(columns="row")

    @cached_property
    def cost(self) -> pd.DataFrame:
        """`model, trained_on, metric, value, low, high`: the target model first, if any."""
        rows = [
            (model, trained_on, metric, *astuple(cost.score(trained_on, metric)))
            for model, cost in self._shortlist.costs.items()
            for trained_on in TRAINING_SETS
            for metric in cost.metrics
        ]
        return pd.DataFrame(rows, columns=["model", "trained_on", "metric", "value", "low", "high"])

    @cached_property
    def summary(self) -> str:
        """The few sentences that the command prints."""
        return "\n".join(summary_lines(self._shortlist))

    @cached_property
    def report(self) -> str:
        """The report, as one page of HTML."""
        return selection_page(self._shortlist)

    def save(self, folder: str | PathLike[str], *, copy: bool = False) -> None:
        """Write the three frames and report.html, replacing only Handful's own earlier files.

        Parameters
        ----------
        folder : path
            It is made if it does not exist.
        copy : bool
            Also copy the chosen files, frames or rows out of an input that is a path.
        """
        if copy and not self._source:
            raise InputError("`copy` needs a file or folder as input. Index the data by `indices`.")
        if copy and _version(self._source) != self._version:
            raise InputError(f"{self._source} has changed since it was read. Select again to copy.")
        output = selection_folder(folder, self._source)
        progress("Writing the report")
        with output.replacing() as draft:
            for name in ("selected", "rejected", "cost"):
                write_csv(getattr(self, name), draft / f"{name}.csv")
            (draft / "report.html").write_text(self.report, encoding="utf-8")
            if copy and self._source:
                chosen = self._shortlist.dataset.subset(self._shortlist.picks)
                copy_out(self._source, self._header, chosen, draft)


def _version(source: Path | None) -> tuple[int, int] | None:
    """Tell one state of a file from another: its samples are copied by their positions."""
    return (
        (source.stat().st_size, source.stat().st_mtime_ns) if source and source.is_file() else None
    )
