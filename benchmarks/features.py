"""The default features beside the alternatives. `benchmarks.quality` stores the tables."""

import io
import os
import tempfile
import zipfile
from collections.abc import Iterator
from time import perf_counter
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from PIL import Image
from sklearn.metrics import balanced_accuracy_score

import handful
from benchmarks.junk import mirrored
from benchmarks.measuring import peer
from handful.core.folds import cap
from handful.datasets.features.columns import Balanced, Standardised
from handful.datasets.networks import hub, language, torch_models, vision
from handful.methods.models.learner import Learner

Rows = Iterator[dict[str, Any]]


def embeddings() -> Rows:
    """`select` at 5 per class, from an empty cache."""
    inputs = {
        "Flowers": ("flowers/flowers600.zip", None, "pixels"),
        "BANKING77": ("banking77/train.csv", mirrored("banking77/test.csv"), "tfidf"),
    }
    for title, (file, test, offline) in inputs.items():
        for features in ("embeddings", offline):
            with (
                tempfile.TemporaryDirectory() as cache,
                patch.dict(os.environ, HANDFUL_CACHE=cache),
            ):
                start = perf_counter()
                result = handful.select(mirrored(file), test=test, per_class=5, features=features)
            cost = result.cost.query("metric == 'accuracy'").head(3).set_index("trained_on").value
            scores = (100 * cost).rename(str.capitalize).to_dict()
            yield {"Data": title, "Features": features, **scores, "Seconds": perf_counter() - start}


def networks() -> Rows:
    """Samples per second in NumPy, and of the same batches in PyTorch."""
    import torch

    torch.set_num_threads(1)
    with zipfile.ZipFile(mirrored("flowers/flowers600.zip")) as archive:
        files = [archive.read(name) for name in archive.namelist() if name.endswith(".jpg")]
    photos = [Image.open(io.BytesIO(file)).convert("RGB") for file in files[:32]]
    texts = pd.read_csv(mirrored("banking77/test.csv")).text[:1024].tolist()
    for title, model, name, samples in (
        ("Photographs", vision.VisionModel, hub.PHOTOGRAPHS, photos),
        ("Questions", language.TextModel, hub.ENGLISH, texts),
    ):
        rates = []
        for is_torch in (False, True):
            with patch.object(torch_models, "has_gpu", return_value=is_torch):
                (embed := model(name).embed)(samples[:2])
            start = perf_counter()
            embed(samples)
            rates.append(len(samples) / (perf_counter() - start))
        yield {
            "Data": title,
            "Handful": rates[0],
            "transformers": rates[1],
            "Ratio": rates[0] / rates[1],
        }


def columns() -> Rows:
    """Balanced accuracy of k-medoids' 25 per class, as the mean of three models and five splits."""
    for name in ("adult_test", "bank_marketing", "online_shoppers"):
        data = handful.load_dataset(name)
        is_number = [data.columns.index(c.name) for c in data.schema if c.kind == "number"]
        spaces = {
            "columns": Balanced(data.schema).fit_transform(data.samples),
            "standardised": Standardised().fit_transform(data.samples),
            "skrub": peer(
                "skrub_table", numbers=data.samples[:, is_number], words=data.words.astype(str)
            )["X"],
        }
        yield {"Table": name} | {title: _score(X, data.y) for title, X in spaces.items()}


def _score(X: np.ndarray, y: np.ndarray) -> float:
    scores = []
    for seed in range(10, 15):
        train = cap(np.arange(len(y)), y, 2500, np.random.RandomState(seed))
        test = np.setdiff1d(np.arange(len(y)), train)
        picks = train[handful.KMedoids(budget=25).fit(X[train], y[train]).indices_]
        for model in ("logistic", "svm", "nn"):
            fitted = Learner.of(model, np.unique(y), seed).estimator.fit(X[picks], y[picks])
            scores.append(balanced_accuracy_score(y[test], fitted.predict(X[test])))
    return 100 * float(np.mean(scores))
