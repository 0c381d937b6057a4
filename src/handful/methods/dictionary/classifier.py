"""Supervised dictionary learning (Mairal, Bach, Ponce, Sapiro and Zisserman)."""

import warnings
from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from tqdm import tqdm

from handful.core.blocks import row_blocks
from handful.core.checks import check_between, check_choice, check_count
from handful.core.linear import unit_rows
from handful.core.memory import require_memory
from handful.core.threads import in_parallel
from handful.core.types import Floats, Indices, Seed
from handful.methods.classifiers.base import Classifier
from handful.methods.dictionary.model import Model, plain_codes
from handful.methods.dictionary.reconstructive import fit_decisions, learn_atoms
from handful.methods.dictionary.supervised import mu_schedule, train

_START_SAMPLES = 6000
_PREDICTION_TOLERANCE = 1e-3
_QUIET_SECONDS = 10


class SDL(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Classifier):
    """Supervised dictionary learning (SDL): sparse codes that rebuild samples and tell classes.

    Samples are scaled to unit length. `transform` gives their lasso codes, which need no label.

    Parameters
    ----------
    n_atoms : int
        The size of the dictionary; if pairwise, of each pair's. At most the number of samples.
    training : {"discriminative", "generative", "reconstructive"}
        Generative is `mu` = 0. Reconstructive learns the atoms without labels, and classifies plain
        codes. The others predict the class whose supervised code costs least.
    model : {"linear", "bilinear"}
        The code a of a sample x gives each class the score `w'a + b`, or `x'Wa + b`.
    multiclass : {"softmax", "pairwise"}
        One model for all classes, or a vote of one for each pair. Two classes need just one.
    mu : float
        From 0 to 1: the weight of discrimination against reconstruction, in discriminative
        training.
    continuation : bool
        First train an epoch at each of mu = 0, 0.9, 0.99 and 0.999 that is below `mu`.
    sparsity : float
        The weight of a code's l1 norm against its squared residual: the paper's lambda1 / lambda0.
    fidelity : float
        The weight of those two against the classification loss: the paper's lambda0. It must be
        large, or a code can cheaply satisfy any label.
    ridge : float
        The penalty on the scores' squared weights in supervised training: the paper's lambda2.
    n_epochs : int
        Passes of supervised training over the samples; reconstructive training makes none.
    learning_rate : float
        Adam's step size for the atoms.
    progress : bool
        Show a progress bar once a fit has taken ten seconds.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    components_ : array of shape (n_models * n_atoms, n_features)
        The atoms, one in each row; if pairwise, every pair's in turn.

    References
    ----------
    Our reconstruction of Mairal, Bach, Ponce, Sapiro and Zisserman, Supervised Dictionary Learning.
    We had only the opening of an account of it. The coder, the use of Adam and the defaults are
    ours.

    Examples
    --------
    >>> from sklearn.datasets import load_digits
    >>> X, y = load_digits(n_class=3, return_X_y=True)
    >>> model = handful.SDL(n_atoms=10).fit(X[::2], y[::2])
    >>> model.components_.shape, model.score(X[1::2], y[1::2]) > 0.9
    ((10, 64), True)
    """

    def __init__(
        self,
        n_atoms: int = 50,
        training: str = "discriminative",
        model: str = "linear",
        multiclass: str = "softmax",
        mu: float = 1.0,
        continuation: bool = False,
        sparsity: float = 0.15,
        fidelity: float = 1000.0,
        ridge: float = 1e-5,
        n_epochs: int = 10,
        learning_rate: float = 0.003,
        progress: bool = True,
        random_state: Seed = 0,
    ) -> None:
        self.n_atoms = n_atoms
        self.training = training
        self.model = model
        self.multiclass = multiclass
        self.mu = mu
        self.continuation = continuation
        self.sparsity = sparsity
        self.fidelity = fidelity
        self.ridge = ridge
        self.n_epochs = n_epochs
        self.learning_rate = learning_rate
        self.progress = progress
        self.random_state = random_state

    def _check_parameters(self) -> None:
        check_count("n_atoms", self.n_atoms)
        check_choice("training", self.training, ("discriminative", "generative", "reconstructive"))
        check_choice("model", self.model, ("linear", "bilinear"))
        check_choice("multiclass", self.multiclass, ("softmax", "pairwise"))
        if self.mu != 0:
            check_between("mu", self.mu, 0, 1)
        for name in ("sparsity", "fidelity", "ridge", "learning_rate"):
            check_between(name, getattr(self, name), 0)
        check_count("n_epochs", self.n_epochs)

    def _fit(self, X: Floats, y: Indices) -> None:
        if self.n_atoms > len(X):
            raise ValueError(f"n_atoms={self.n_atoms} is more than n_samples={len(X)}.")
        classes = range(y.max() + 1)
        is_pairwise = self.multiclass == "pairwise" and len(classes) > 2
        self._contests = list(combinations(classes, 2)) if is_pairwise else [tuple(classes)]
        self._require_memory(X.shape[1])
        mu = 0.0 if self.training == "generative" else self.mu
        schedule = mu_schedule(mu, self.n_epochs, continuation=self.continuation)
        self._is_supervised = self.training != "reconstructive"
        schedule = schedule if self._is_supervised else []
        seeds = check_random_state(self.random_state).randint(2**31, size=len(self._contests))

        total = len(self._contests) * (1 + len(schedule))
        options = {"delay": _QUIET_SECONDS, "mininterval": 1, "disable": not self.progress}
        with tqdm(total=total, desc="SDL", unit="epoch", **options) as bar:

            def fit_contest(index: int) -> Model:
                rows = np.isin(y, self._contests[index])
                labels = np.searchsorted(self._contests[index], y[rows])
                return self._fit_model(
                    unit_rows(X[rows]), labels, schedule, seeds[index], bar.update
                )

            self._models = in_parallel(fit_contest, range(len(self._contests)))
        self.components_ = np.concatenate([model.atoms for model in self._models])
        self._n_features_out = len(self.components_)

    def _require_memory(self, n_features: int) -> None:
        context = n_features if self.model == "bilinear" else 1
        weights = context * len(self._contests[0])
        # L-BFGS holds some thirty copies of the weights that it is fitting.
        values = self.n_atoms * (len(self._contests) * (n_features + weights) + 30 * weights)
        values += self.n_atoms * (self.n_atoms + 3 * _START_SAMPLES * len(self._contests[0]))
        advice = 'Use fewer atoms, model="linear" or multiclass="softmax".'
        require_memory(8 * values, f"SDL with {len(self._contests):,} model(s)", advice)

    def _fit_model(
        self,
        X: Floats,
        labels: Indices,
        schedule: list[float],
        seed: int,
        tick: Callable[[], object],
    ) -> Model:
        rng, is_bilinear = np.random.RandomState(seed), self.model == "bilinear"
        # A start that training will move need not see every sample.
        sample = (
            rng.permutation(len(X))[: max(_START_SAMPLES, self.n_atoms)]
            if schedule
            else slice(None)
        )
        atoms = learn_atoms(X[sample], self.n_atoms, self.sparsity, rng)
        weights = np.zeros((X.shape[1] if is_bilinear else 1, self.n_atoms, labels.max() + 1))
        biases = np.zeros(labels.max() + 1)
        model = Model(
            atoms, weights, biases, is_bilinear, float(self.sparsity), float(self.fidelity)
        )
        fit_decisions(model, X[sample], labels[sample])
        tick()
        train(model, X, labels, schedule, self.learning_rate, self.ridge, rng, tick)
        return model

    def _predict(self, X: Floats) -> Indices:
        votes, unsettled = np.zeros((len(X), len(self._labels))), 0
        for rows in row_blocks(len(X), max(X.shape[1], self.n_atoms * len(self._contests[0]))):
            block = unit_rows(X[rows])
            for contest, model in zip(self._contests, self._models, strict=True):
                if self._is_supervised:
                    found = model.explain(block, _PREDICTION_TOLERANCE)
                    scores, unsettled = -found.costs, unsettled + found.unsettled
                else:
                    scores = model.scores(block, plain_codes(block, model.atoms, model.sparsity))
                if len(self._contests) > 1:  # A vote, and a fraction of one to break ties.
                    lead = scores - scores[:, ::-1]
                    scores = (lead > 0) + np.tanh(lead) / (2 * len(self._labels))
                votes[rows, contest] += scores
        if unsettled:
            message = f"{unsettled} supervised codes had not settled when coding stopped."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return votes.argmax(axis=1)

    def transform(self, X: Any) -> Floats:
        """Return the lasso codes of the rows of `X`; if pairwise, every pair's side by side."""
        X = unit_rows(self._check_queries(X))
        return np.hstack([plain_codes(X, model.atoms, model.sparsity) for model in self._models])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # Like a subspace classifier, the bilinear model cannot tell x from -x.
        tags.classifier_tags.poor_score = self.model == "bilinear"
        return tags
