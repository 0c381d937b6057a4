"""python -m benchmarks.promises

Checks what `select` reports against test sets that it never saw, and stores each check in
reports/published/quality/promises.csv.
"""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import get_scorer
from threadpoolctl import threadpool_limits

import handful
from handful.datasets.features.columns import Balanced
from handful.evaluation.splits import draw_splits
from handful.methods.models.learner import Learner
from handful.rendering.spreadsheets import write_csv

_FILE = Path(__file__).parents[1] / "reports" / "published" / "quality" / "promises.csv"
_MODELS = {
    "adult_test": "boosting",
    "bank_marketing": "logistic",
    "california_housing": "boosting",
    "letter": "svm",
    "online_shoppers": "forest",
    "pendigits": "logistic",
    "satimage": "forest",
    "segment": "svm",
    "vehicle": "logistic",
    "wdbc": "svm",
}
_SHARE, _WITHIN = 0.05, 2


def check(name: str, seed: int) -> dict[str, Any]:
    # Given a publisher's test set, `select` would report on that, which may be of other people.
    dataset = replace(handful.load_dataset(name), is_test=None)
    train, test = next(draw_splits(dataset, seed, share=0.6, max_train=3000, max_test=5000))
    is_number, y = dataset.target == "number", dataset.targets
    X = Balanced(dataset.schema).fit(dataset.samples[train]).transform(dataset.samples)
    learner = Learner.of(_MODELS[name], None if is_number else np.arange(y.max() + 1), seed)
    metrics = ["r2"] if is_number else ["balanced_accuracy", "accuracy"]

    def tested(rows: np.ndarray) -> np.ndarray:
        model = learner.fit(X[np.sort(rows)], y[np.sort(rows)])
        return np.array([get_scorer(metric)(model, X[test], y[test]) for metric in metrics])

    def selected(**size: float) -> tuple[handful.Selection, float]:
        start, given = process_time(), dataset.subset(train)
        options = {"for_model": _MODELS[name], "features": "columns", "seed": seed}
        return handful.select(given, **options, **size), process_time() - start

    with threadpool_limits(1):
        (few, few_seconds), (enough, seconds) = selected(share=_SHARE), selected(within=_WITHIN)
        row = {
            "dataset": name,
            "model": _MODELS[name],
            "seed": seed,
            **few.cost.iloc[0][["metric", "value", "low", "high"]],
            "tested": tested(few.indices)[0],
            "within_kept": len(enough.indices) / len(train),
            "within_loss": (tested(train) - tested(enough.indices)).max(),
            "share_seconds": few_seconds,
            "within_seconds": seconds,
        }
    print(row, flush=True)
    return row


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        rows = pool.map(check, *zip(*product(_MODELS, range(3)), strict=True))
    write_csv(pd.DataFrame(rows).round(4), _FILE)
