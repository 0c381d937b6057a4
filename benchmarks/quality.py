"""python -m benchmarks.quality [NAME ...]

Measures `audit` beside cleanlab, and the default features. Each table is stored in
reports/published/quality/.
"""

import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, f1_score
from threadpoolctl import threadpool_limits

import handful
from benchmarks import ablation, data, features, junk
from benchmarks.measuring import peer
from handful.core.folds import cap
from handful.core.types import Array
from handful.datasets.dataset import Dataset
from handful.datasets.features.columns import Balanced
from handful.datasets.features.pixels import Pixels
from handful.evaluation.copies import copies_in
from handful.methods.quality.detectors import is_confidently_other
from handful.rendering.spreadsheets import write_csv

_FOLDER = Path(__file__).parents[1] / "reports" / "published" / "quality"
_FIVE_TABLES = ("vehicle", "wdbc", "segment", "satimage", "pima")
_NOISE = {"labels": "any class", "similar_labels": "a similar class"}
_IMAGES = ("usps", "mnist", "fashion_mnist", "coil20", "yaleb", "pie", "orl", "umist", "yale")
_TABLES = (
    "letter",
    "satimage",
    "segment",
    "pendigits",
    "adult_test",
    "bank_marketing",
    "online_shoppers",
)
_MOST_ROWS = 5000

Rows = Iterator[dict[str, Any]]


def _is_listed(result: handful.Audit, issue: str, n_rows: int) -> Array:
    return np.isin(np.arange(n_rows), result.issues["index"][result.issues.issue == issue])


def _beside_cleanlab(X: Array, y: Array, is_wrong: Array) -> pd.Series:
    ours, theirs = handful.audit(X, y, target="classes"), peer("cleanlab_labels", X=X, y=y)
    # The outlier study's rival is our code, and must count as cleanlab does.
    assert np.mean(is_confidently_other(theirs["beliefs"], y) != theirs["is_off_diagonal"]) < 1e-3
    return 100 * pd.Series(
        {
            "AP": average_precision_score(is_wrong, ours.samples.wrong_label),
            "cleanlab's AP": average_precision_score(is_wrong, theirs["scores"]),
            "F1": f1_score(is_wrong, _is_listed(ours, "wrong_label", len(y))),
            "cleanlab's F1": f1_score(is_wrong, theirs["is_listed"]),
        }
    )


def labels() -> Rows:
    for name in junk.LABEL_SETS:
        yield {"Data": "CIFAR-10N", "Errors": name, **_beside_cleanlab(*junk.cifar10n(name))}
    for name in (*_FIVE_TABLES, "banking77"):
        X, y = junk.banking77() if name == "banking77" else data.standardised(name)
        for kind in list(_NOISE)[: 1 + (y.max() > 1)]:
            runs = [_beside_cleanlab(*junk.with_wrong_labels(X, y, kind, s)) for s in (11, 12, 13)]
            yield {"Data": name, "Errors": _NOISE[kind], **sum(runs) / len(runs)}


def copies() -> Rows:
    X, X_test, is_leak = junk.cifair()
    ours = _is_listed(handful.audit(X, test=X_test), "leak", len(X_test))
    both = np.concatenate([X, X_test])
    theirs = peer("cleanlab_datalab", X=both, y=np.arange(len(both)) % 2)["first_copies"]
    rows, theirs = np.arange(len(X_test)), theirs[len(X) :] < len(X)
    for title, found, part in (
        ("ciFAIR's leaks", ours, rows),
        ("The half of those that shaped no default", ours, rows[1::2]),
        ("ciFAIR's leaks, by cleanlab's Datalab", theirs, rows),
    ):
        hits = (found & is_leak)[part].sum()
        recall, precision = hits / is_leak[part].sum(), hits / max(found[part].sum(), 1)
        yield {"Copies": title, "Recall": 100 * recall, "Precision": 100 * precision}
    with tempfile.TemporaryDirectory() as folder:
        planted = junk.flowers_with_copies(Path(folder), seed=11)
        groups = handful.audit(folder).samples.set_index("id").duplicate_group.astype(float)
    hits = pd.DataFrame([(kind, groups[a] == groups[b]) for kind, a, b in planted])
    for kind, recall in hits.groupby(0, sort=False)[1].mean().items():
        yield {"Copies": f"Flowers, {kind}", "Recall": 100 * recall}


def clean_set(name: str) -> tuple[Dataset, Array]:
    """Return up to 5,000 samples, and their default features."""
    dataset = handful.load_dataset(name)
    dataset = dataset.subset(
        cap(np.arange(len(dataset)), dataset.y, _MOST_ROWS, np.random.RandomState(1))
    )
    return dataset, (Pixels() if dataset.is_images else Balanced(dataset.schema)).fit_transform(
        dataset.samples
    )


def clean() -> Rows:
    for name in (*_IMAGES, *data.SMALL_TABLES, *_TABLES):
        dataset, X = clean_set(name)
        screen, y = handful.Screened(handful.AllData()).fit(X, dataset.y), dataset.y
        is_barred, groups = (
            np.isin(np.arange(len(y)), list(screen.rejected_)),
            copies_in(dataset).groups,
        )
        yield {
            "Dataset": name,
            "Barred": 100 * is_barred.mean(),
            "Of its smallest class": 100 * is_barred[y == np.bincount(y).argmin()].mean(),
            "Doubtful": 100 * np.mean(screen.outlier_scores_ > 2),
            "With a copy": 100 * np.mean(np.bincount(groups)[groups] > 1),
        }


def annotation() -> Rows:
    for name in (
        "mnist",
        "fashion_mnist",
        "coil20",
        "letter",
        "satimage",
        "segment",
        "vehicle",
        "wdbc",
    ):
        dataset, X = clean_set(name)
        X, y, rounds = X[:: 1 + len(X) // 2000], dataset.y[:: 1 + len(X) // 2000], []
        sheet = handful.annotate(X, suggest=40, features="raw", seed=1).to_label
        for _ in range(4):
            given = sheet.assign(label=y[sheet["index"]])
            result = handful.annotate(X, labels=given, features="raw", seed=1)
            sheet, spread = result.to_label, result.labels.query("source != 'given'")
            if result.accuracy:
                rounds.append(
                    (np.mean(spread.label.astype(int) == y[spread["index"]]), *result.accuracy)
                )
        truth, value, low, high = 100 * np.array(rounds).T
        covered = f"{((low <= truth) & (truth <= high)).sum()} of {len(truth)}"
        yield {"Dataset": name, "True": truth.mean(), "Estimated": value.mean(), "Covered": covered}


_TABLES_MADE = (
    labels,
    copies,
    clean,
    annotation,
    ablation.label_parts,
    ablation.outlier_parts,
    features.embeddings,
    features.networks,
    features.columns,
)

if __name__ == "__main__":
    for measure in _TABLES_MADE:
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
                table = pd.DataFrame(measure()).round(1)
            print(table.to_string(index=False), flush=True)
            write_csv(table, _FOLDER / f"{measure.__name__}.csv")
