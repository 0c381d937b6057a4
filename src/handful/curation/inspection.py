"""What is wrong with a dataset: the findings that `audit` and `select` share."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import expit

from handful.core.blocks import take_rows
from handful.core.linear import subsample
from handful.core.progress import progress
from handful.core.types import Array, Floats, Indices, Mask
from handful.datasets.dataset import Dataset
from handful.datasets.schema import spans
from handful.methods.quality.copies import Copies
from handful.methods.quality.findings import (
    AMONG,
    FAR,
    NOISY,
    OUTLIER_KINDS,
    SUSPICIOUS,
    Findings,
    examine,
)
from handful.methods.quality.labels import worth_reviewing
from handful.methods.quality.values import doubt_values

COLUMNS = ["index", "id", "label", "issue", "score", "detail"]

_WORTH_A_LOOK = 2.5
_TOO_MANY = 0.2
_SUMMARY_ROWS = 5000


def find_leaks(dataset: Dataset, copies: Copies) -> dict[int, tuple[int, str]]:
    """For each test sample with a copy in training, return that copy and a phrase that names it."""
    partners = _first_among(~dataset.test_mask, copies)
    return {
        row: (partner, f"{_verb(copies, row, partner)} the training sample {dataset.ids[partner]}")
        for row in np.flatnonzero(dataset.test_mask & (partners >= 0)).tolist()
        for partner in [int(partners[row])]
    }


class Inspection:
    """Judges `rows` of a dataset, whose features are `X`. Any other rows can only be leaks.

    Attributes
    ----------
    wrong_label, outlier : scores from 0 to 1 for every row of the dataset
    suggested : the likeliest other label, or the predicted number, as text
    findings : the detectors' own, unless some rows lack a label and were judged apart
    """

    def __init__(
        self, dataset: Dataset, copies: Copies, rows: Indices, X: Floats, features: str
    ) -> None:
        progress("Looking for wrong labels and outliers")
        self.dataset, self.copies, self.rows, self.X = dataset, copies, rows, X
        self.features = features
        # Pixels miss a photograph's class as often as a careless labeller would.
        self._is_colour_pixels = dataset.samples.ndim == 4 and features != "embeddings"
        self._log_odds, self._evidence = np.full((2, len(dataset)), -np.inf)
        self._kinds, self._is_rare = np.zeros((2, len(dataset)), dtype=np.intp)
        self.suggested = np.full(len(dataset), "", dtype=object)
        self.has_judged_labels = False
        self.findings: Findings | None = None
        has_label = dataset.labels[rows] != ""
        for part in filter(len, map(np.flatnonzero, (has_label, ~has_label))):
            self._judge(rows[part], take_rows(X, part))
        self.wrong_label, self.outlier = expit(self._log_odds), expit(self._evidence - SUSPICIOUS)

    @cached_property
    def duplicate_groups(self) -> Indices:
        """For every row, the first of its copies. Rows of a table must agree as they were given."""
        data, groups = self.dataset, self.copies.groups
        keys = np.zeros((len(groups), 3), dtype=np.uint64)
        keys[:, 0] = groups
        if data.kind == "table" and data.contents is not None:
            is_exact = np.bincount(groups, self.copies.originals != groups)[groups] == 0
            keys[:, 1] = data.contents * is_exact
        if data.target == "number":  # With another value, it is a repeated measurement.
            keys[:, 2] = pd.factorize(data.labels)[0]
        _, first, inverse = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        return first[inverse]

    @cached_property
    def column_summary(self) -> tuple[Floats, Floats, Mask]:
        """Each column's median and mean distance from it, and whether it is a plain quantity."""
        table = pd.DataFrame(self.dataset.samples[subsample(self.rows, _SUMMARY_ROWS)])
        spreads = (table - table.median()).abs().mean().replace(0, np.nan).fillna(1)
        is_number = (table.nunique() > 2).to_numpy(copy=True)
        for column, span in spans(self.dataset.schema):
            is_number[span] &= column.kind == "number"
        return table.median().to_numpy(), spreads.to_numpy(), is_number

    def samples(self) -> pd.DataFrame:
        """`index, id, label, wrong_label, suggested_label, outlier, duplicate_group`."""
        rows, groups = self.rows, self.duplicate_groups[self.rows]
        has_copy = np.bincount(groups)[groups] > 1
        numbers = pd.Series(
            pd.factorize(groups[has_copy])[0] + 1, np.flatnonzero(has_copy), "Int64"
        )
        return self._named(rows).assign(
            wrong_label=_rounded(self.wrong_label[rows]),
            suggested_label=np.where(self._is_wrong, self.suggested, self.dataset.labels)[
                rows
            ].astype(str),
            outlier=_rounded(self.outlier[rows]),
            duplicate_group=numbers,
        )

    @cached_property
    def issues(self) -> pd.DataFrame:
        """`COLUMNS`, worst first; then each issue's `row` and a copy's `partner`, or -1."""
        skipped = [item for item in self.dataset.skipped if not item.reason.endswith("no label")]
        unreadable = pd.DataFrame(skipped, columns=["index", "id", "label", "detail"]).assign(
            issue="unreadable", score=1.0, row=-1, partner=-1
        )
        parts = [unreadable, self._leaks(), *self._suspects(), self._duplicates()]
        table = pd.concat([part for part in parts if len(part)] or parts[1:2], ignore_index=True)
        table = table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
        return table[[*COLUMNS, "row", "partner"]]

    def _judge(self, rows: Indices, X: Floats) -> None:
        data, groups = self.dataset, self.copies.groups[rows]
        classes, y = np.unique(data.y[rows], return_inverse=True)
        found = examine(X, y, groups)
        self.findings = found if len(rows) == len(self.rows) else None
        self._log_odds[rows], self._evidence[rows] = found.log_odds, found.outlier
        self._kinds[rows], self._is_rare[rows] = found.kinds, found.is_rare
        if self._is_colour_pixels and np.mean(worth_reviewing(expit(found.log_odds))) > _TOO_MANY:
            self._log_odds[rows], found.suggested[:] = -np.inf, -1
        else:
            self.has_judged_labels |= found.has_judged_labels
        if not data.is_images:  # Filled gaps gather rows between the classes.
            has_gap = np.isnan(take_rows(data.samples, rows)).any(axis=1)
            self._evidence[rows[has_gap & (found.kinds == AMONG)]] = 0
        names = np.append(data.classes[classes], "")
        self.suggested[rows] = names[found.suggested]
        if data.target == "number" and data.labels[rows[0]]:
            keys = np.column_stack([groups, data.targets[rows]])
            _, first, twins = np.unique(keys, axis=0, return_index=True, return_inverse=True)
            odds, predicted = doubt_values(take_rows(X, first), data.targets[rows[first]])
            self._log_odds[rows], self.has_judged_labels = odds[twins], bool(np.isfinite(odds[0]))
            self.suggested[rows] = [f"{value:.6g}" for value in predicted[twins]]

    @cached_property
    def _is_wrong(self) -> Mask:
        is_junk = (self._evidence > SUSPICIOUS) & (self._kinds != FAR)  # No label is right for it.
        return worth_reviewing(self.wrong_label) & ~is_junk

    def _suspects(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        # A wrong label puts a sample far from its class, which is no second issue.
        wrong = np.flatnonzero(self._is_wrong)
        odd = np.flatnonzero(~self._is_wrong & (self._evidence > _WORTH_A_LOOK))
        return (
            self._table(
                wrong, "wrong_label", self.wrong_label, "looks like " + self.suggested[wrong]
            ),
            self._table(odd, "outlier", self.outlier, list(map(self._oddity, odd.tolist()))),
        )

    def worded(self, reason: str) -> str:
        """What is noise in pixels or measurements is, in an embedding, another subject."""
        is_subject = reason == OUTLIER_KINDS[NOISY] and self.features in ("embeddings", "tfidf")
        return "unlike the rest" if is_subject else reason

    def _oddity(self, row: int) -> str:
        data, text = self.dataset, self.worded(OUTLIER_KINDS[self._kinds[row]])
        text = text if data.target == "classes" else text.replace("its class", "the others")
        if data.kind == "table" and data.columns and self._kinds[row] == FAR:
            middle, spreads, is_number = self.column_summary
            gaps = np.nan_to_num(np.abs(data.samples[row] - middle) / spreads) * is_number
            if gaps[at := gaps.argmax()] > _WORTH_A_LOOK:
                value = data.samples[row, at]
                text += f": {data.columns[at]} is {value:g}, and usually about {middle[at]:.3g}"
        return text + ", with a few like it: perhaps only rare" * bool(self._is_rare[row])

    def _leaks(self) -> pd.DataFrame:
        leaks = find_leaks(self.dataset, self.copies)
        rows, partners = np.array(list(leaks), np.intp), [partner for partner, _ in leaks.values()]
        details = [detail for _, detail in leaks.values()]
        return self._copy_table(rows, np.array(partners, np.intp), "leak", details)

    def _duplicates(self) -> pd.DataFrame:
        """All but the first of each group, so that one is left when they are excluded."""
        data = self.dataset
        rows = np.setdiff1d(self.rows, np.array(list(find_leaks(data, self.copies)), np.intp))
        _, first, inverse = np.unique(
            self.duplicate_groups[rows], return_index=True, return_inverse=True
        )
        is_extra = first[inverse] != np.arange(len(rows))
        rows, partners = rows[is_extra], rows[first[inverse]][is_extra]
        ours, theirs = data.labels[rows], data.labels[partners]
        is_conflict = (ours != theirs) & (ours != "") & (theirs != "")
        details = [
            f"{_verb(self.copies, row, partner)} {data.ids[partner]}"
            + (f", whose label is {data.labels[partner]}" if differs else "")
            for row, partner, differs in zip(rows, partners, is_conflict, strict=True)
        ]
        table = self._copy_table(rows, partners, "duplicate", details)
        # A copy that agrees on the label does the least harm, and should not bury the rest.
        return table.assign(score=table.score / np.where(is_conflict, 1, 2))

    def _copy_table(
        self, rows: Indices, partners: Indices, issue: str, details: list[str]
    ) -> pd.DataFrame:
        return self._table(rows, issue, self.copies.certainty, details).assign(partner=partners)

    def _table(
        self, rows: Indices, issue: str, scores: Floats, details: Array | list[str]
    ) -> pd.DataFrame:
        detail = np.array(details, dtype=str)
        return self._named(rows).assign(
            issue=issue, score=_rounded(scores[rows]), detail=detail, row=rows, partner=-1
        )

    def _named(self, rows: Indices) -> pd.DataFrame:
        data = self.dataset
        columns = {"index": data.positions, "id": data.ids, "label": data.labels}
        return pd.DataFrame({name: column[rows] for name, column in columns.items()})


def _first_among(is_offered: Mask, copies: Copies) -> Indices:
    """Return each row's first exact copy among the offered rows, else a near one, else -1."""
    offered, found = np.flatnonzero(is_offered), []
    for groups in (copies.originals, copies.groups):
        first = np.full(len(groups), -1)
        names, at = np.unique(groups[offered], return_index=True)
        first[names] = offered[at]
        found.append(first[groups])
    return np.where(found[0] >= 0, *found)


def _verb(copies: Copies, row: int, partner: int) -> str:
    return "copies" if copies.originals[row] == copies.originals[partner] else "nearly copies"


def _rounded(scores: Floats) -> Floats:
    """Keep six digits, so that small scores still rank."""
    return np.array([float(f"{score:.6g}") for score in scores])
