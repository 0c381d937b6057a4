"""The result of `annotate`."""

from dataclasses import astuple
from functools import cached_property
from itertools import count
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from handful.core.types import Array, Indices
from handful.curation.inputs import look_alikes
from handful.curation.output import OutputFolder
from handful.curation.pages import samples_page
from handful.curation.result import Result
from handful.curation.views import shortened
from handful.datasets.dataset import Dataset
from handful.datasets.fingerprints import fingerprints
from handful.evaluation.intervals import Estimate
from handful.rendering.spreadsheets import write_csv

_SHEET_TEXT = 1000


def annotation_folder(
    folder: str | PathLike[str], source: Path | None, *, has_labels: bool
) -> OutputFolder:
    """Open the folder for an annotation, or refuse it if a user's file is in the way."""
    return OutputFolder(Path(folder).expanduser(), "annotate", source, ["labels.csv"] * has_labels)


class Annotation(Result):
    """What `annotate` returns. It prints as its summary, and shows its report in a notebook.

    Attributes
    ----------
    indices : array of int
        The positions in the input of the samples to label next.
    to_label : DataFrame
        The next sheet, `index, id, label, fingerprint`: those samples, above the earlier labels.
        Any text stands in a column `text`, before the fingerprint.
    labels : DataFrame or None
        `index, id, label, confidence, source` for every sample, if labels were spread.
    accuracy : tuple or None
        The estimated share of the spread labels that are right, and the ends of its 95% interval.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> result = handful.annotate(load_iris().data, labels={0: "a", 50: "b", 100: "c"}, suggest=5)
    >>> len(result.labels), len(result.indices), len(result.to_label)
    (150, 5, 8)
    """

    def __init__(
        self,
        dataset: Dataset,
        given: Array,
        asked: Indices,
        from_sheets: Indices,
        labels: pd.DataFrame | None,
        accuracy: Estimate | None,
        source: Path | None,
    ) -> None:
        self._dataset, self._given, self._asked = dataset, given, asked
        self._source = source and source.absolute()
        rows = np.concatenate([asked, from_sheets])
        columns = {"index": dataset.positions[rows], "id": dataset.ids[rows], "label": given[rows]}
        if dataset.texts.size:
            columns["text"] = [
                shortened(" | ".join(own), _SHEET_TEXT) for own in dataset.texts[rows]
            ]
        columns["fingerprint"] = fingerprints(dataset.subset(rows))
        self.accuracy = accuracy and astuple(accuracy)
        self.indices, self.labels = dataset.positions[asked], labels
        # As objects, so that a caller can fill in numbers as well as text.
        self.to_label = pd.DataFrame(columns).astype({"label": object})

    @property
    def summary(self) -> str:
        """The few sentences that the command prints."""
        lines, skipped = [], self._dataset.skipped
        if self.labels is not None:
            counts = self.labels.source.value_counts().items()
            lines.append(f"Labels: {', '.join(f'{n:,} {source}' for source, n in counts)}.")
            if self.accuracy:
                lines.append(
                    "About {:.0%} of the spread labels are right (95% interval {:.0%} to {:.0%}). "
                    "Stop when that is enough, or no longer rises.".format(*self.accuracy)
                )
            elif len(self.indices):
                lines.append("Their accuracy can be estimated once most classes have two labels.")
            lines += look_alikes(self._given)
        if skipped:
            first = skipped[0]
            lines.append(
                f"{len(skipped)} item(s) were skipped, such as {first.id} ({first.reason})."
            )
        lines.append(
            f"{len(self.indices):,} sample(s) are worth labelling next."
            if len(self.indices)
            else "Every sample has a label."
        )
        return "\n".join(lines)

    @cached_property
    def report(self) -> str:
        """The samples to label, as one page of HTML."""
        return samples_page(self._dataset, self._asked)

    def save(self, folder: str | PathLike[str]) -> Path | None:
        """Write any labels.csv, and the next sheet with its page. No sheet is ever overwritten.

        Parameters
        ----------
        folder : path
            It is made if it does not exist.

        Returns
        -------
        Path or None
            The new sheet, unless nothing is left to label.
        """
        output = annotation_folder(folder, self._source, has_labels=self.labels is not None)
        if self.labels is not None:
            with output.replacing() as draft:
                write_csv(self.labels, draft / "labels.csv")
        if len(self.indices) == 0:
            return None
        stems = ("to_label" if n == 1 else f"to_label_{n}" for n in count(1))
        stem = next(stem for stem in stems if not any(output.path.glob(f"{stem}.*")))
        sheet = output.path / f"{stem}.csv"
        # The mark makes Excel read the sheet as UTF-8, and save it so again.
        write_csv(self.to_label, sheet, encoding="utf-8-sig")
        sheet.with_suffix(".html").write_text(self.report, encoding="utf-8")
        return sheet
