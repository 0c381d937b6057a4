"""What each part of the detectors is worth: the same problems, with that part switched off."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any
from unittest.mock import patch

import numpy as np
from scipy.special import expit
from sklearn.datasets import load_digits
from sklearn.metrics import f1_score, roc_auc_score

import handful
from benchmarks import data, junk
from handful.core.linear import unit_rows
from handful.core.types import Array
from handful.methods.quality import company, labels, outliers
from handful.methods.quality.opinions import Opinions


def _without_opinion(index: int) -> Any:
    ask = Opinions._ask
    return patch.object(Opinions, "_ask", lambda *given: ask(*given) * (np.arange(3) != index))


def label_parts() -> Iterator[dict[str, Any]]:
    digits, truth = load_digits(return_X_y=True)
    is_batch, steps = (
        np.arange(len(truth)) < 100,
        np.random.default_rng(0).integers(1, 10, len(truth)),
    )
    rng, owners = np.random.default_rng(0), np.arange(1200) % 60
    blobs = rng.normal(size=(1200, 100))
    blobs[:, :6] += 1.5 * rng.normal(size=(60, 6))[owners]
    problems = {
        "CIFAR-10N": junk.cifar10n("aggre_label"),
        "Letter": junk.with_wrong_labels(
            *(a[:3000] for a in data.standardised("letter")), "similar_labels", 0
        ),
        "Vehicle": junk.with_wrong_labels(*data.standardised("vehicle"), "labels", 0),
        "Pima": junk.with_wrong_labels(*data.standardised("pima"), "labels", 0),
        "Ionosphere": junk.with_wrong_labels(*data.standardised("ionosphere"), "labels", 0),
        "Glass": junk.with_wrong_labels(*data.standardised("glass"), "labels", 0),
        "60 blobs": junk.with_wrong_labels(blobs, owners, "labels", 0),
        "One writer's digits": (digits, (truth + is_batch * steps) % 10, is_batch),
    }
    changes = {
        "Nothing": nullcontext(),
        "Kernel ridge": _without_opinion(0),
        "The nearest samples": _without_opinion(1),
        "The class means": _without_opinion(2),
        "Learned confusions": patch.object(labels, "_PRIOR_WEIGHTS", [10**9]),
        "Sharpening": patch.object(labels._NoiseModel, "_sharpen", lambda *_: None),
        "The label's own score": patch.object(labels, "_rescaled", lambda _, odds: odds),
    }
    for title, change in changes.items():
        with change:
            found = {
                name: f1_score(
                    is_wrong, labels.worth_reviewing(expit(labels.doubt_labels(X, y).log_odds))
                )
                for name, (X, y, is_wrong) in problems.items()
            }
        yield {"Without": title} | {name: 100 * score for name, score in found.items()}


def outlier_parts() -> Iterator[dict[str, Any]]:
    images, y, is_junk, *_ = data.dirty_fashion(0)
    rng, is_far = np.random.default_rng(0), np.arange(1000) < 8
    subgroup = rng.normal(size=(1000, 8)) - 6 * is_far[:, None], np.zeros(1000), is_far
    problems: dict[str, tuple[Callable[..., float], tuple[Array, ...]]] = {
        "Occlusion: AUC": (_auc, junk.spoiled("usps", 200, "occlusion")),
        "Dirty Fashion's junk in doubt": (_doubtful, (unit_rows(data.rows_of(images)), y, is_junk)),
        "Noisy pixels barred": (_barred, junk.spoiled("usps", 200, "pixels")),
        "Foreign images barred": (_barred, junk.spoiled("usps", 200, "foreign")),
        "A true subgroup barred": (_barred, subgroup),
    }

    def nothing(first: Array, *_: Any) -> Array:
        return np.full(len(first), -9.0)

    changes = {
        "Nothing": nullcontext(),
        "The class's code": patch.object(outliers, "residual_evidence", nothing),
        "The distance": patch.object(outliers, "distance_evidence", nothing),
        "Noise": patch.object(outliers, "noise_evidence", nothing),
        "Among outliers": patch.object(company, "among_outliers", nothing),
        "True groups": patch.object(company, "in_true_groups", lambda *given: nothing(*given) > 0),
    }
    for title, change in changes.items():
        with change:
            found = {
                name: measure(handful.Screened(handful.AllData()).fit(X, y), is_planted)
                for name, (measure, (X, y, is_planted)) in problems.items()
            }
        yield {"Without": title} | {name: 100 * score for name, score in found.items()}


def _auc(screen: handful.Screened, is_planted: Array) -> float:
    return roc_auc_score(is_planted, screen.outlier_scores_)


def _doubtful(screen: handful.Screened, is_planted: Array) -> float:
    return np.mean(screen.outlier_scores_[is_planted] > 2)


def _barred(screen: handful.Screened, is_planted: Array) -> float:
    return np.isin(np.flatnonzero(is_planted), list(screen.rejected_)).mean()
