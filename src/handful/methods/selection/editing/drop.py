"""The decremental reduction procedures of Wilson and Martinez, and their relative C-Pruner."""

from abc import abstractmethod

import numpy as np

from handful.core.neighbours import nearest_enemies
from handful.core.ties import descending
from handful.core.types import Floats, Indices, Mask
from handful.methods.selection.editing.base import NeighbourRule
from handful.methods.selection.editing.graph import ShrinkingGraph


class _GraphRule(NeighbourRule):
    def _keep(self, X: Floats, y: Indices, rng: np.random.RandomState) -> Mask:
        graph = ShrinkingGraph(X, y, self.n_neighbors)
        self._shrink(graph)
        return graph.kept

    @abstractmethod
    def _shrink(self, graph: ShrinkingGraph) -> None: ...


class DROP1(_GraphRule):
    """Decremental reduction optimisation procedure 1 (DROP1): keeps the needed samples.

    It deletes a sample unless the kept samples that list it as a neighbour are classified worse
    without it.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    Wilson and Martinez 1997, where it is called RT1. Our implementation, written from descriptions
    of the method, not from the original paper. Distances are Euclidean, not their HVDM.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.DROP1().fit_resample(X, y)
    >>> accuracy = handful.NearestNeighbour().fit(X_kept, y_kept).score(X, y)
    >>> len(X_kept) < 30, accuracy > 0.7  # Of 150 samples.
    (True, True)
    """

    def _shrink(self, graph: ShrinkingGraph) -> None:
        for sample in range(len(graph.X)):
            if _is_dispensable(graph, sample, kept_only=True):
                graph.delete(sample)


class DROP2(_GraphRule):
    """Decremental reduction optimisation procedure 2 (DROP2): deleted samples count.

    It is `DROP1` in which the deleted samples that list a sample count too, visiting the farthest
    from an enemy first. An enemy is a sample of another class.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    Wilson and Martinez 1997, where it is called RT2. Our implementation, written from descriptions
    of the method, not from the original paper. Distances are Euclidean, not their HVDM.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.DROP2().fit_resample(X, y)
    >>> accuracy = handful.NearestNeighbour().fit(X_kept, y_kept).score(X, y)
    >>> len(X_kept) < 40, accuracy > 0.85  # Of 150 samples.
    (True, True)
    """

    def _shrink(self, graph: ShrinkingGraph) -> None:
        _drop(graph, _inside_out(graph))


class DROP3(_GraphRule):
    """Decremental reduction optimisation procedure 3 (DROP3): filters noise first.

    It runs `ENN`, then `DROP2`.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    Wilson and Martinez 1997, where it is called RT3. Our implementation, written from descriptions
    of the method, not from the original paper. Distances are Euclidean, not their HVDM.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.DROP3().fit_resample(X, y)
    >>> accuracy = handful.NearestNeighbour().fit(X_kept, y_kept).score(X, y)
    >>> len(X_kept) < 40, accuracy > 0.85  # Of 150 samples.
    (True, True)
    """

    def _shrink(self, graph: ShrinkingGraph) -> None:
        for sample in _misclassified(graph):
            graph.delete(sample)
        _drop(graph, _inside_out(graph))


class DROP4(_GraphRule):
    """Decremental reduction optimisation procedure 4 (DROP4): a gentler noise filter.

    It is `DROP3` whose filter spares a misclassified sample that others need.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    Wilson and Martinez. Our implementation, written from descriptions of the method, not from the
    original paper. Distances are Euclidean, not their HVDM.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.DROP4().fit_resample(X, y)
    >>> accuracy = handful.NearestNeighbour().fit(X_kept, y_kept).score(X, y)
    >>> len(X_kept) < 40, accuracy > 0.85  # Of 150 samples.
    (True, True)
    """

    def _shrink(self, graph: ShrinkingGraph) -> None:
        _drop(graph, _misclassified(graph))
        _drop(graph, _inside_out(graph))


class DROP5(_GraphRule):
    """Decremental reduction optimisation procedure 5 (DROP5): starts at the boundary.

    It makes one `DROP2` pass from the boundary inward, then passes outward until nothing changes.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    Wilson and Martinez. Our implementation, written from descriptions of the method, not from the
    original paper. Distances are Euclidean, not their HVDM.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.DROP5().fit_resample(X, y)
    >>> accuracy = handful.NearestNeighbour().fit(X_kept, y_kept).score(X, y)
    >>> len(X_kept) < 40, accuracy > 0.85  # Of 150 samples.
    (True, True)
    """

    def _shrink(self, graph: ShrinkingGraph) -> None:
        _drop(graph, _inside_out(graph)[::-1])
        while _drop(graph, _inside_out(graph)):
            pass


class ReachableCoverage(_GraphRule):
    """Deletes noisy samples, then superfluous ones that no covered sample needs.

    A sample reaches its `n_neighbors` nearest, and covers the samples of its class that reach it.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    n_neighbors : int
        How many neighbours vote. The nearest of the tied voters breaks a tied vote.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    Described by Dornaika and Kamal Aldine, 2015, in their review of earlier methods; we take it to
    be C-Pruner. Our approximation, not written from the original paper.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.ReachableCoverage().fit_resample(X, y)
    >>> accuracy = handful.NearestNeighbour().fit(X_kept, y_kept).score(X, y)
    >>> len(X_kept) < 30, accuracy > 0.7  # Of 150 samples.
    (True, True)
    """

    def _shrink(self, graph: ShrinkingGraph) -> None:
        noisy = [row for row in _misclassified(graph) if len(_covered(graph, row)) < graph.k]
        for sample in noisy:
            graph.delete(sample)

        def allies(sample: int) -> int:
            reached = graph.neighbours[sample][: graph.k]
            return sum(graph.y[row] == graph.y[sample] for row in reached)

        for sample in sorted(_inside_out(graph), key=allies, reverse=True):
            if graph.is_correct(sample) and all(
                graph.is_correct(row) and graph.is_correct(row, without=sample)
                for row in _covered(graph, sample)
            ):
                graph.delete(sample)


def _covered(graph: ShrinkingGraph, sample: int) -> list[int]:
    return [
        row
        for row in graph.associates[sample]
        if graph.kept[row]
        and graph.y[row] == graph.y[sample]
        and sample in graph.neighbours[row][: graph.k]
    ]


def _is_dispensable(graph: ShrinkingGraph, sample: int, *, kept_only: bool = False) -> bool:
    associates = [row for row in graph.associates[sample] if not kept_only or graph.kept[row]]
    return (
        sum(graph.is_correct(row, without=sample) - graph.is_correct(row) for row in associates)
        >= 0
    )


def _drop(graph: ShrinkingGraph, order: list[int]) -> bool:
    """Delete the dispensable samples in this order, and say whether there were any."""
    for sample in order:
        if _is_dispensable(graph, sample):
            graph.delete(sample)
    return not graph.kept[order].all()


def _misclassified(graph: ShrinkingGraph) -> list[int]:
    return [sample for sample in range(len(graph.X)) if not graph.is_correct(sample)]


def _inside_out(graph: ShrinkingGraph) -> list[int]:
    """Order the kept samples by the distance to their nearest kept enemy, farthest first."""
    kept = np.flatnonzero(graph.kept)
    if len(kept) == 0:
        return []
    _, distances = nearest_enemies(graph.X[kept], np.array(graph.y)[kept])
    return kept[descending(distances[:, 0])].tolist()
