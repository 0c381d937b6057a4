"""The result of `audit`."""

from functools import cached_property
from os import PathLike
from pathlib import Path

import pandas as pd

from handful.core.progress import progress
from handful.curation.inputs import look_alikes
from handful.curation.inspection import COLUMNS, Inspection
from handful.curation.output import OutputFolder
from handful.curation.result import Result
from handful.curation.summary import counted, finding_lines
from handful.rendering.spreadsheets import write_csv

_FILES = ("samples.csv", "issues.csv", "report.html")


def audit_folder(folder: str | PathLike[str], source: Path | None) -> OutputFolder:
    """Open the folder for an audit, or refuse it if a user's file is in the way."""
    return OutputFolder(Path(folder).expanduser(), "audit", source, _FILES)


class Audit(Result):
    """What `audit` returns. It prints as its summary, and shows its report in a notebook.

    Its frames are the CSV files of the same names. Ids and labels are text.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> result = handful.audit(*load_wine(return_X_y=True))
    >>> result.summary.splitlines()[0]
    'Checked 178 rows in 3 classes.'
    >>> bool(result.samples.wrong_label.max() < 0.5)
    True
    """

    def __init__(self, inspection: Inspection, name: str, source: Path | None) -> None:
        self._inspection, self._name = inspection, name
        self._source = source and source.absolute()

    @cached_property
    def samples(self) -> pd.DataFrame:
        """`index, id, label, wrong_label, suggested_label, outlier, duplicate_group`."""
        return self._inspection.samples()

    @cached_property
    def issues(self) -> pd.DataFrame:
        """`index, id, label, issue, score, detail`, worst first."""
        return self._inspection.issues[COLUMNS]

    @cached_property
    def summary(self) -> str:
        """The few sentences that the command prints."""
        data = self._inspection.dataset.subset(self._inspection.rows)
        lines = [f"Checked {counted(data)}.", *finding_lines(self._inspection)]
        if data.can_be_predicted and not self._inspection.has_judged_labels:
            hint = " Photographs need embeddings." * (
                data.samples.ndim == 4 and self._inspection.features != "embeddings"
            )
            lines.append(
                f"The labels went unchecked, since the features predict them poorly.{hint}"
            )
        return "\n".join(lines + look_alikes(data.classes))

    @cached_property
    def report(self) -> str:
        """The report, as one page of HTML."""
        from handful.curation.review import audit_page

        return audit_page(self._inspection, self._name, self.summary.splitlines())

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the two frames and report.html, replacing only Handful's own earlier files.

        Parameters
        ----------
        folder : path
            It is made if it does not exist.
        """
        output = audit_folder(folder, self._source)
        progress("Writing the report")
        with output.replacing() as draft:
            write_csv(self.samples, draft / "samples.csv")
            write_csv(self.issues, draft / "issues.csv")
            (draft / "report.html").write_text(self.report, encoding="utf-8")
