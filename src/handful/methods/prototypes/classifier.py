"""LGM-MCE: a nearest-prototype classifier trained for a large geometric margin."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from handful.core.budget import class_quotas
from handful.core.checks import check_between, check_choice, check_count
from handful.core.types import Floats, Indices, Seed
from handful.methods.classifiers.base import Classifier
from handful.methods.prototypes.model import MEASURES, Trainer
from handful.methods.prototypes.sizing import RULES, SizeSearch


class LGMMCE(Classifier):
    """Large geometric margin minimum classification error (LGM-MCE) training of prototypes.

    It learns a few prototypes per class, and by default how many. The nearest prototype classifies
    a sample.

    Parameters
    ----------
    n_prototypes : "auto", int or mapping
        Prototypes per class, or a count for each label; never more than a class's distinct samples.
        "auto" chooses by `size_rule`.
    measure : {"geometric", "functional", "relative"}
        The misclassification measure D: LGM-MCE's, conventional MCE's or GLVQ's.
    smoothness : "auto" or float
        The a of the loss `1 / (1 + exp(-a D))`. For the geometric measure, "auto" estimates it for
        each class from a Parzen window; for the others it is a fixed usual value.
    widening : float
        Multiplies the window's width in the loss. 1 is the paper's, which tends to overfit; the
        default did better on validation data.
    n_epochs : int
        Passes over the training samples. 0 leaves the k-means start as it is.
    size_rule : {"safe", "tolerance", "economical"}
        How "auto" chooses. "tolerance" is the paper's rule: the first size at which every training
        sample's geometric measure is at most `tolerance` window widths. "safe" follows it unless
        held-out training data shows that classes overlap, and then lets that data choose.
        "economical" takes the smallest size within `max_loss` of the best held-out accuracy.
    tolerance : float
        In window widths: -1 asks for a margin of one window; +1 forgives errors within one.
    max_loss : float
        The held-out accuracy, from 0 to 1, that "economical" may give up.
    max_prototypes : int
        The largest size per class that "auto" tries.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    prototypes_ : array of shape (n_total, n_features)
        The learned prototypes of all classes.
    prototype_labels_ : array of shape (n_total,)
        Each prototype's label.
    n_prototypes_ : int
        Prototypes per class; with a mapping, the largest count. A small class may have fewer.
    size_chosen_by_ : {"given", "tolerance", "held-out"}
        What settled the size.
    size_trace_ : list of dict
        For each size tried: `size`, `violations`, `held_out_accuracy`, every sample's `measures`,
        and the window `widths` of its class.

    References
    ----------
    Our reconstruction of Ha, Watanabe, Katagiri and Ohsaki, Model Size Selection for
    Prototype-Based Classifiers using Large Geometric Margin Minimum Classification Error Training.
    Our copy lacks the algorithm's figure. The widening, "safe" and "economical" are ours.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> model = handful.LGMMCE(n_prototypes=2).fit(X[::2], y[::2])
    >>> model.prototype_labels_.tolist(), model.score(X[1::2], y[1::2]) > 0.85
    ([0, 0, 1, 1, 2, 2], True)
    """

    def __init__(
        self,
        n_prototypes: str | int | Mapping[Any, int] = "auto",
        measure: str = "geometric",
        smoothness: str | float = "auto",
        widening: float = 2.0,
        n_epochs: int = 100,
        size_rule: str = "safe",
        tolerance: float = -1.0,
        max_loss: float = 0.01,
        max_prototypes: int = 150,
        random_state: Seed = 0,
    ) -> None:
        self.n_prototypes = n_prototypes
        self.measure = measure
        self.smoothness = smoothness
        self.widening = widening
        self.n_epochs = n_epochs
        self.size_rule = size_rule
        self.tolerance = tolerance
        self.max_loss = max_loss
        self.max_prototypes = max_prototypes
        self.random_state = random_state

    def _check_parameters(self) -> None:
        if self.n_prototypes != "auto":
            is_mapping = isinstance(self.n_prototypes, Mapping)
            for count in self.n_prototypes.values() if is_mapping else [self.n_prototypes]:  # type: ignore[union-attr]
                check_count("n_prototypes", count)
        if self.smoothness != "auto":
            check_between("smoothness", self.smoothness, 0)
        check_choice("measure", self.measure, MEASURES)
        check_between("widening", self.widening, 0)
        check_count("n_epochs", self.n_epochs, minimum=0)
        check_choice("size_rule", self.size_rule, RULES)
        check_between("tolerance", self.tolerance, -np.inf)
        if self.max_loss != 0:
            check_between("max_loss", self.max_loss, 0, 1)
        check_count("max_prototypes", self.max_prototypes)

    def _fit(self, X: Floats, y: Indices) -> None:
        smoothness = None if isinstance(self.smoothness, str) else self.smoothness
        trainer = Trainer(self.measure, smoothness, self.widening, self.n_epochs)
        seed = check_random_state(self.random_state).randint(2**31)
        if isinstance(self.n_prototypes, str):
            search = SizeSearch(trainer, X, y, self.tolerance, seed)
            step, self.size_chosen_by_ = search.choose(
                self.size_rule, self.max_prototypes, self.max_loss
            )
            self._model, self.n_prototypes_, trace = step.model, step.size, search.trace
        else:
            counts = class_quotas(self.n_prototypes, self._labels, np.bincount(y))
            self._model, self.n_prototypes_ = (
                trainer.train(X, y, counts, seed),
                int(counts.max()),
            )
            self.size_chosen_by_, trace = "given", []
        self.prototypes_ = self._model.points
        self.prototype_labels_ = self._labels[self._model.owners]
        self.size_trace_ = [
            {
                "size": step.size,
                "violations": step.violations,
                "held_out_accuracy": step.held_out_accuracy,
                "measures": step.model.measures,
                "widths": step.model.widths[y],
            }
            for step in trace
        ]

    def _predict(self, X: Floats) -> Indices:
        return self._model.classify(X)
