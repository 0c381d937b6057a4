"""Data pruning as deep learning does it: each sample gets a difficulty, and a rule keeps some."""

import warnings
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from handful.core.budget import Budget
from handful.core.checks import check_between, check_count, class_members
from handful.core.distances import squared_norms
from handful.core.threads import single_threaded
from handful.core.ties import ascending, descending
from handful.core.types import Floats, Indices, Seed
from handful.methods.selection.base import BudgetedSelector, Pool
from handful.methods.selection.samples import Samples

_EARLY_EPOCHS = 10


class _ByError(BudgetedSelector):
    """Ranks by EL2N: the length of a briefly trained classifier's probabilities less the label."""

    _needs_labels = True
    proxy: Any

    def _check_parameters(self) -> None:
        super()._check_parameters()
        if self.proxy is not None and not hasattr(self.proxy, "predict_proba"):
            raise ValueError(f"proxy must be a classifier with predict_proba, not {self.proxy!r}.")

    def _select(self, samples: Samples) -> Indices:
        self._errors = self._errors_of(samples) if samples.y.any() else np.zeros(len(samples.y))
        self.scores_ = samples.for_caller(self._errors)
        return super()._select(samples)

    def _errors_of(self, samples: Samples) -> Floats:
        X, model = samples.X, self.proxy
        if model is None:
            X = (X - X.mean(axis=0)) / (np.sqrt(X.var(axis=0).mean()) or 1)
            model = MLPClassifier(max_iter=_EARLY_EPOCHS)
        model, seed = clone(model), samples.rng.randint(2**31)
        if model.get_params().get("random_state", 0) is None:
            model.set_params(random_state=seed)
        with (
            single_threaded(),
            warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
        ):
            errors = np.array(model.fit(X, samples.y).predict_proba(X), dtype=float)
        errors[np.arange(len(X)), samples.y] -= 1
        return np.sqrt(squared_norms(errors))


class EL2N(_ByError):
    """Keeps the samples that a briefly trained classifier gets most wrong.

    It is meant for dropping a part of a dataset, and does poorly when only a few are kept.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    proxy : classifier or None
        It is trained on all samples, and needs `predict_proba`. None is ten epochs of an MLP.
    random_state : int, RandomState or None
        Seeds the random draws, and a proxy that has no seed.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, hardest first.
    scores_ : array of shape (n_samples,)
        The length of each row's probabilities less its one-hot label.

    References
    ----------
    Paul, Ganguli and Dziugaite, NeurIPS 2021. Our implementation, from memory of the method, with
    one training where they average several, and a budget for each class.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = [[0], [1], [4], [6], [9], [10]], [0, 0, 0, 1, 1, 1]
    >>> handful.EL2N(1, LogisticRegression()).fit(X, y).indices_.tolist()  # At the border.
    [2, 3]
    """

    def __init__(self, budget: Budget = 25, proxy: Any = None, random_state: Seed = 0) -> None:
        self.budget = budget
        self.proxy = proxy
        self.random_state = random_state

    def _choose(self, pool: Pool, count: int) -> Indices:
        return descending(self._errors[pool.rows])[:count]


class CCS(_ByError):
    """Coverage-centric selection: drops the hardest samples, and draws evenly by difficulty.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.
    proxy : classifier or None
        Its `EL2N` score is the difficulty. None is ten epochs of an MLP.
    kept_share : float
        The easiest share of each class that may be drawn from. The paper's is 0.7 when a tenth of
        the data is kept, and it rises with the budget.
    n_strata : int
        The bands of difficulty, of equal width, that share the budget from the smallest up.
    random_state : int, RandomState or None
        Seeds the random draws, and a proxy that has no seed.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, the largest band's first.
    scores_ : array of shape (n_samples,)
        Each row's difficulty.

    References
    ----------
    Zheng, Liu, Lai and Prakash, ICLR 2023. Our implementation, from a description of the method,
    with a budget for each class.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> selector = handful.CCS(budget=5).fit(X, y)
    >>> len(selector.indices_), selector.scores_.argmax() in selector.indices_
    (15, False)
    """

    def __init__(
        self,
        budget: Budget = 25,
        proxy: Any = None,
        kept_share: float = 0.7,
        n_strata: int = 50,
        random_state: Seed = 0,
    ) -> None:
        self.budget = budget
        self.proxy = proxy
        self.kept_share = kept_share
        self.n_strata = n_strata
        self.random_state = random_state

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_between("kept_share", self.kept_share, 0, 1)
        check_count("n_strata", self.n_strata)

    def _choose(self, pool: Pool, count: int) -> Indices:
        errors = self._errors[pool.rows]
        rows = ascending(errors)[: max(count, round(self.kept_share * len(errors)))]
        edges = np.linspace(errors[rows].min(), errors[rows].max(), self.n_strata + 1)
        strata = sorted(filter(len, class_members(np.digitize(errors[rows], edges[1:-1]))), key=len)
        picks: list[int] = []
        for turn, own in enumerate(strata):
            share = (count - len(picks)) // (len(strata) - turn)
            picks += rows[pool.rng.permutation(own)[:share]].tolist()
        return np.array(picks[::-1])


class Moderate(BudgetedSelector):
    """Keeps the middle band of the distances to the class's median: neither easy nor hard.

    Its paper measures them in a trained network's features, as `InSpace` can.

    Parameters
    ----------
    budget : int, float or mapping
        Samples to keep per class, a share of each class, or a count for each label.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, from the middle of the band outward.

    References
    ----------
    Xia, Liu, Yu, Shen, Han and Liu, ICLR 2023. Our implementation, from a description of the
    method, with a budget for each class.

    Examples
    --------
    >>> X = np.array([[-9], [-2], [0], [1], [5]])  # 9, 2, 0, 1 and 5 from the median.
    >>> handful.Moderate(budget=1).fit(X).indices_.tolist()
    [1]
    """

    def _choose(self, pool: Pool, count: int) -> Indices:
        order = ascending(squared_norms(pool.X - np.median(pool.X, axis=0)))
        from_middle = np.abs(np.arange(len(order)) - (len(order) - 1) / 2)
        return order[np.argsort(from_middle, kind="stable")[:count]]
