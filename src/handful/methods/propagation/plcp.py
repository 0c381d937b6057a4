"""PLCP (Huang, Wang, Liu and Lang 2013; Huang, Liu, Ma and Lang 2015)."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from handful.core.blocks import row_blocks
from handful.core.checks import check_between, check_choice, check_count, check_samples
from handful.core.neighbours import nearest, nearest_others
from handful.core.progress import tracked
from handful.core.types import Floats, Indices
from handful.methods.propagation.base import Propagator, balanced, check_balance
from handful.methods.propagation.diffusion import DenseDiffusion, SparseDiffusion
from handful.methods.propagation.graph import (
    adjacency,
    check_bandwidth,
    chosen_bandwidth,
    edge_weights,
    neighbours_in,
    shares,
)
from handful.methods.propagation.store import admit, smallest

_ROUGH = 1e-6  # Enough for an estimate of accuracy.
_MAX_DENSE = 4000


class PLCP(Propagator):
    """Proxy-based local consistency propagation (PLCP), which takes new data without a refit.

    Labelled samples pass their label to a few unlabelled proxies, from which it spreads. The graph
    holds only the unlabelled samples (the pool), so a new label leaves it as it is. Every update
    gives what a new fit with the same bandwidth would.

    Parameters
    ----------
    unlabelled : object
        What `y` holds for a sample without a label. None stands for None, NaN and empty text, and
        suits text labels or a real class -1.
    n_neighbors : int
        Each pool member's edges in the graph, and the known samples that `predict` averages.
    n_proxies : int
        How many of its nearest pool members each labelled sample passes its label to.
    alpha : float
        Above 0 and below 1; the nearer to 1, the farther labels travel.
    bandwidth : float, "diameter" or None
        The Gaussian's theta, in squared distance. By default from the pool's neighbours at `fit`;
        "diameter" is twice its largest squared distance, as in the conference paper.
    balance : "auto", "counts" or bool
        True gives every class the same total score. "auto" does unless the labels or the graph show
        that the classes are very unequal. "counts" always follows the counts of the labels.
    form : {"auto", "dense", "sparse"}
        Dense updates are quickest, but hold `n_pool^2` numbers; "auto" is dense up to a pool of
        4,000.
    share_labels : bool
        Each label sends one unit in all. If False it sends each proxy its Gaussian weight, as in
        the conference paper.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    transduction_ : array of shape (n_samples,)
        A label for every sample, in the order that they came in. Given labels stay.
    label_distributions_ : array of shape (n_samples, n_classes)
        Every sample's probabilities, in the order of `classes_`.
    unreached_ : array of shape (n_samples,)
        Marks the samples that no label reaches; they take the nearest labelled sample's.
    bandwidth_ : float
        The theta of the graph's weights `exp(-d^2 / theta)`.
    scores_ : array of shape (n_pool, n_classes)
        The pool's propagated scores F, before balancing.

    References
    ----------
    The method and the update by labels are from Huang, Wang, Liu and Lang, Efficient
    semi-supervised annotation with proxy-based local consistency propagation, ICME 2013. The update
    by unlabelled samples is our reconstruction of Huang, Liu, Ma and Lang, Neurocomputing, 2015, of
    which we had only the opening pages. The defaults, the balancing and the sparse form are ours.

    Examples
    --------
    >>> X = np.array([[0], [1], [2], [3], [10], [11], [12], [13]])
    >>> model = handful.PLCP(n_neighbors=2, n_proxies=2).fit(X, [0, -1, -1, -1, -1, -1, -1, 1])
    >>> model.transduction_.tolist()
    [0, 0, 0, 0, 1, 1, 1, 1]
    >>> model.partial_fit([[9]]).transduction_.tolist()  # One more, without a label.
    [0, 0, 0, 0, 1, 1, 1, 1, 1]
    """

    def __init__(
        self,
        unlabelled: Any = -1,
        n_neighbors: int = 10,
        n_proxies: int = 5,
        alpha: float = 0.99,
        bandwidth: float | str | None = None,
        balance: bool | str = "auto",
        form: str = "auto",
        share_labels: bool = True,
    ) -> None:
        self.unlabelled = unlabelled
        self.n_neighbors = n_neighbors
        self.n_proxies = n_proxies
        self.alpha = alpha
        self.bandwidth = bandwidth
        self.balance = balance
        self.form = form
        self.share_labels = share_labels

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_count("n_proxies", self.n_proxies)
        check_between("alpha", self.alpha, 0, 0.999999)
        check_bandwidth(self.bandwidth)
        check_balance(self.balance)
        check_choice("form", self.form, ("auto", "dense", "sparse"))

    def _fit(self) -> None:
        self._pool = np.flatnonzero(self._y < 0)
        self._build()

    def _build(self) -> None:
        """Search all neighbours and proxies, and solve."""
        X, self._givers = self._store.offsets, np.flatnonzero(self._y >= 0)
        self._diffusion: DenseDiffusion | SparseDiffusion | None = None
        if len(self._pool) < 2:  # No graph: samples take after their nearest labelled ones.
            self.bandwidth_ = chosen_bandwidth(self.bandwidth, X, nearest_others(X, 1)[1])
            return
        pool = X[self._pool]
        self._neighbours, self._gaps = neighbours_in(pool, min(self.n_neighbors, len(pool) - 1))
        self.bandwidth_ = chosen_bandwidth(self.bandwidth, pool, self._gaps)
        n_proxies = min(self.n_proxies, len(pool))
        self._proxies, self._proxy_gaps = nearest(X[self._givers], pool, n_proxies)
        self._solve()

    def _solve(self) -> None:
        is_dense = self.form == "dense" or (self.form == "auto" and len(self._pool) <= _MAX_DENSE)
        form = DenseDiffusion if is_dense else SparseDiffusion
        weights = adjacency(self._neighbours, self._gaps, self.bandwidth_)
        sources = np.zeros((len(self._pool), len(self._labels)))
        rows, amounts = self._sources(np.arange(len(self._givers)))
        sources[rows] = amounts
        if isinstance(self._diffusion, form):
            self._diffusion.regraph(weights, sources)
        else:
            self._diffusion = form(weights, sources, self.alpha)

    def _sources(self, givers: Indices) -> tuple[Indices, Floats]:
        """Return the proxies of some of the labelled samples, and what each receives by class."""
        rows, indices = np.unique(self._proxies[givers], return_inverse=True)
        amounts = np.zeros((len(rows), len(self._labels)))
        weigh = shares if self.share_labels else edge_weights
        received = weigh(self._proxy_gaps[givers], self.bandwidth_)
        np.add.at(amounts, (indices, self._y[self._givers[givers], None]), received)
        return rows, amounts

    def partial_fit(self, X: Any, y: Any = None, classes: Any = None) -> Self:
        """Add samples, with or without labels; a label may be of a new class.

        `classes` is ignored, and there for scikit-learn's convention.
        """
        if not hasattr(self, "classes_"):
            return self.fit(X, y)
        X = check_samples(X, self, reset=False)
        y_encoded = np.full(len(X), -1) if y is None else self._encode(y, X)
        rows, self._y = self._store.append(X), np.concatenate([self._y, y_encoded])
        if self._is_too_small():
            self._pool = np.concatenate([self._pool, rows[y_encoded < 0]])
            self._build()
            return self
        if (y_encoded < 0).any():
            self._add_to_pool(rows[y_encoded < 0])
        self._add_givers(rows[y_encoded >= 0])
        return self

    def relabel(self, indices: Any, y: Any) -> Self:
        """Label, or correct the label of, samples that are there, numbered in order of arrival.

        A pool member stays in the pool, and gives its label as a labelled copy would.
        """
        check_is_fitted(self)
        rows, size = np.atleast_1d(indices), len(self._y)
        if rows.size and (
            rows.dtype.kind not in "iu" or len(np.intersect1d(rows, range(size))) < len(rows)
        ):
            raise ValueError(f"indices must be distinct sample numbers from 0 to {size - 1}.")
        rows, y_encoded = rows.astype(np.intp), self._encode([y] if np.isscalar(y) else y, rows)
        if (y_encoded < 0).any():
            raise ValueError("relabel cannot take a label away; fit again without it.")
        if self._is_too_small():
            self._y[rows] = y_encoded
            self._build()
            return self
        earlier = np.isin(self._givers, rows)
        proxies, amounts = self._sources(np.flatnonzero(earlier))
        self._diffusion.add(proxies, -amounts)  # type: ignore[union-attr]
        self._givers, self._proxies = self._givers[~earlier], self._proxies[~earlier]
        self._proxy_gaps, self._y[rows] = self._proxy_gaps[~earlier], y_encoded
        self._add_givers(rows)
        return self

    def held_out_beliefs(self, n_folds: int = 10) -> Floats:
        """Return each labelled sample's probabilities, as spread from the labels of other folds.

        The rows are in order of labelling, and the columns in that of `classes_`. A sample that
        no other label reaches has only zeros.
        """
        return self.held_out_options([self.balance], n_folds)[0]

    def held_out_options(self, balances: Sequence[bool | str], n_folds: int = 10) -> Floats:
        """Return `held_out_beliefs` for each of several values of `balance`, at the cost of one."""
        check_is_fitted(self)
        givers, beliefs = (
            self._givers,
            np.zeros((len(balances), len(self._givers), len(self._labels))),
        )
        if self._diffusion is None:
            return beliefs
        weights = adjacency(self._neighbours, self._gaps, self.bandwidth_)
        folds = np.argsort(np.argsort(self._y[givers], kind="stable")) % n_folds
        for fold in tracked(np.unique(folds), "Checking the spread"):
            held, sources = folds == fold, np.zeros((len(self._pool), len(self._labels)))
            rows, sources[rows] = self._sources(np.flatnonzero(~held))
            spread = SparseDiffusion(weights, sources, self.alpha, _ROUGH).scores.clip(min=0)
            near = shares(self._proxy_gaps[held], self.bandwidth_)
            for own, balance in zip(beliefs, balances, strict=True):
                scores = balanced(spread, self._y[givers[~held]], balance)
                own[held] = np.einsum("ij,ijk->ik", near, scores[self._proxies[held]])
        beliefs /= np.maximum(beliefs.sum(axis=2, keepdims=True), 1e-300)
        return beliefs[..., np.argsort(self._labels)]

    def _is_too_small(self) -> bool:
        """Lists that the pool cannot fill would change their length."""
        return len(self._pool) <= max(self.n_neighbors, self.n_proxies)

    def _add_givers(self, rows: Indices) -> None:
        for block in row_blocks(len(rows), len(self._y)):
            distances = self._store.distances_from(rows[block])[:, self._pool]
            proxies, gaps = smallest(distances, self.n_proxies)
            self._proxies = np.concatenate([self._proxies, proxies])
            self._proxy_gaps = np.concatenate([self._proxy_gaps, gaps])
        self._givers = np.concatenate([self._givers, rows])
        if self._diffusion and len(rows):
            self._diffusion.add(*self._sources(len(self._givers) - 1 - np.arange(len(rows))))

    def _add_to_pool(self, rows: Indices) -> None:
        for block in row_blocks(len(rows), len(self._y)):
            distances, old = self._store.distances_from(rows[block]), self._pool
            self._pool = np.concatenate([old, rows[block]])
            newcomers = np.arange(len(old), len(self._pool))
            admit(self._neighbours, self._gaps, newcomers, distances[:, old].T)
            admit(self._proxies, self._proxy_gaps, newcomers, distances[:, self._givers].T)
            distances[range(len(newcomers)), rows[block]] = np.inf
            neighbours, gaps = smallest(distances[:, self._pool], self.n_neighbors)
            self._neighbours = np.concatenate([self._neighbours, neighbours])
            self._gaps = np.concatenate([self._gaps, gaps])
        self._solve()

    @property
    def scores_(self) -> Floats:
        check_is_fitted(self)
        return self._pool_scores()[:, np.argsort(self._labels)]

    def _pool_scores(self) -> Floats:
        return (
            self._diffusion.scores
            if self._diffusion
            else np.zeros((len(self._pool), len(self._labels)))
        )

    def _scores(self) -> Floats:
        scores = np.zeros((len(self._y), len(self._labels)))
        scores[self._pool] = balanced(self._pool_scores().clip(min=0), self._y, self.balance)
        return scores
