"""All that `select` found, from which its tables, its summary and its report are made."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from handful.core.checks import class_members
from handful.core.linear import plane, subsample
from handful.core.neighbours import nearest
from handful.core.types import Floats, Indices
from handful.datasets.dataset import Dataset, Skipped
from handful.evaluation.cost import TRAINING_SETS, Cost

_MAP_POINTS = 3000
_NOUNS = {"table": "rows", "array": "rows", "images": "images", "video": "frames"}


@dataclass(frozen=True)
class Shortlist:
    """A selection from `dataset`, whose features are `X`. `cost` is None if it has no measure."""

    source: str
    method: str
    features: str
    dataset: Dataset
    X: Floats
    picks: Indices
    rejected: dict[int, str]
    cost: Cost | None
    has_test_set: bool
    within: float | None
    warnings: list[str]

    def rejects(self) -> pd.DataFrame:
        """The items that could not be read, then the samples that the selector rejected."""
        data = self.dataset
        items = [(*item, -1) for item in data.skipped]
        items += [
            (data.positions[r], data.ids[r], data.labels[r], why, r)
            for r, why in self.rejected.items()
        ]
        return pd.DataFrame(items, columns=["index", *Skipped._fields[1:], "row"])

    @cached_property
    def stands_for(self) -> dict[int, Indices]:
        """For each pick, the samples of its class that it is the nearest pick of, nearest first."""
        members: dict[int, Indices] = {}
        for rows in class_members(self.dataset.y):
            picks = self.picks[np.isin(self.picks, rows)]
            rows = np.setdiff1d(rows, [*self.rejected, *picks]).astype(np.intp)
            if len(picks):
                owners, gaps = (column[:, 0] for column in nearest(self.X[rows], self.X[picks]))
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


def summary_lines(shortlist: Shortlist) -> list[str]:
    """The few sentences that the terminal and the top of the report show."""
    data, cost, rejects = shortlist.dataset, shortlist.cost, shortlist.rejects()
    classes = f" in {len(data.classes):,} classes" if len(data.classes) > 1 else ""
    lines = [f"Kept {len(shortlist.picks):,} of {len(data):,} {_NOUNS[data.kind]}{classes}."]
    if data.kind == "video":
        lines.append(f"Key frames: {', '.join(data.ids[np.sort(shortlist.picks)][:24])}.")
    if cost is not None:
        ours, random, everything = (100 * cost.correct[name].mean() for name in TRAINING_SETS)
        lines.append(
            f"1-NN accuracy on {len(cost.truth):,} held-out samples: {ours:.1f}%, against "
            f"{everything:.1f}% with all the data and {random:.1f}% with as many at random."
        )
        if cost.lead("random").low <= 0:
            verdict = (
                "better" if cost.lead("random").high < 0 else "as well, within the uncertainty"
            )
            lines.append(f"Choosing at random does {verdict}.")
        if shortlist.within is not None and everything - ours > shortlist.within:
            lines.append(
                f"That loses more than the {shortlist.within:g} points that the search met on its "
                "own samples. Ask for a smaller loss to be safe."
            )
    elif data.kind != "video":
        lines.append("Accuracy was not measured: that takes two classes, and samples to hold out.")
    if len(rejects):
        counts = rejects.reason.str.partition(":")[0].value_counts()
        lines.append(
            f"Rejected {len(rejects):,}: {', '.join(f'{r} ({n:,})' for r, n in counts.items())}."
        )
    more = [f"And {len(shortlist.warnings) - 2} more like these."] * (len(shortlist.warnings) > 2)
    return lines + shortlist.warnings[:2] + more
