"""All that `select` found, from which its tables, its summary and its report are made."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from handful.core.blocks import take_rows
from handful.core.checks import class_members
from handful.core.linear import plane, subsample
from handful.core.neighbours import nearest
from handful.core.types import Floats, Indices
from handful.curation.inspection import Inspection
from handful.curation.named_rows import NamedRows
from handful.datasets.dataset import Dataset, Skipped
from handful.evaluation.budgets import Curve
from handful.evaluation.cost import Cost
from handful.methods.quality.findings import OUTLIER_KINDS
from handful.methods.quality.screen import CONFLICT, WRONG_LABEL

_MAP_POINTS = 3000


@dataclass(frozen=True)
class Shortlist:
    """A selection from `dataset`, whose features are `X`.

    `costs` has the target model first, and is empty if nothing was measured.
    """

    source: str
    method: str
    winner: str | None
    features: str
    dataset: Dataset
    X: Floats
    picks: Indices
    named: NamedRows
    rejected: dict[int, str]
    inspection: Inspection
    costs: dict[str, Cost]
    curve: Curve | None
    keeps_all: bool
    is_chosen_anew: bool
    is_chosen_once: bool
    is_network: bool
    steps_on_all: int | None
    is_model_named: bool
    has_test_set: bool
    within: float | None
    warnings: list[str]

    def rejects(self) -> pd.DataFrame:
        """The items that could not be read, then the samples that the selector rejected."""
        data = self.dataset
        items = [(*item, np.nan, "", -1) for item in data.skipped]
        items += [
            (
                data.positions[row],
                data.ids[row],
                data.labels[row],
                self.inspection.worded(why),
                *self._verdict(row, why),
                row,
            )
            for row, why in self.rejected.items()
        ]
        columns = ["index", *Skipped._fields[1:], "score", "suggested_label", "row"]
        return pd.DataFrame(items, columns=columns)

    def _verdict(self, row: int, reason: str) -> tuple[float, str]:
        """Return the detector's score, and any suggested label."""
        found, row = self.inspection, self.inspection.rows[row]
        if reason in OUTLIER_KINDS:
            return round(found.outlier[row], 4), ""
        if reason == WRONG_LABEL and found.suggested[row]:
            return round(found.wrong_label[row], 4), found.suggested[row]
        return 1.0 if reason == CONFLICT else np.nan, ""

    @cached_property
    def stands_for(self) -> dict[int, Indices]:
        """For each pick, the samples of its class that it is the nearest pick of, nearest first."""
        members: dict[int, Indices] = {}
        for rows in class_members(self.dataset.y):
            picks = self.picks[np.isin(self.picks, rows)]
            rows = np.setdiff1d(rows, [*self.rejected, *picks]).astype(np.intp)
            if len(picks):
                owners, gaps = (
                    column[:, 0] for column in nearest(take_rows(self.X, rows), self.X[picks])
                )
                counts = np.bincount(owners, minlength=len(picks))
                groups = np.split(rows[np.lexsort((gaps, owners))], np.cumsum(counts)[:-1])
                members |= dict(zip(picks.tolist(), groups, strict=True))
        return members

    def map(self) -> tuple[Indices, Floats]:
        """Return an even sample of the rows, the picks and the rejects, and a point for each."""
        everything, rejected = np.arange(len(self.X)), np.array(list(self.rejected), dtype=np.intp)
        shown = [subsample(rows, _MAP_POINTS) for rows in (everything, self.picks, rejected)]
        rows = np.unique(np.concatenate(shown))
        return rows, plane(self.X[rows])
