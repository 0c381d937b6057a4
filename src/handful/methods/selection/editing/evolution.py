"""CHC, an evolutionary search for a small and accurate subset."""

import numpy as np

from handful.core.checks import check_between, check_count
from handful.core.compiled import compiled
from handful.core.distances import all_squared_distances
from handful.core.types import Floats, Indices, Mask, Seed
from handful.methods.selection.editing.base import EditingRule

# KEEL's settings.
_KEEP_CROSSED_BIT = 0.25
_RESTART_CHANGE = 0.35
_KEEP_RESTARTED_BIT = 0.05


class CHC(EditingRule):
    """An evolutionary search for a subset that is small and accurate under leave-one-out 1-NN.

    It needs labels, and chooses its own size. Rows are shuffled first, so that ties favour no
    class. Data with a single class is kept whole.

    Parameters
    ----------
    accuracy_weight : float
        The weight of accuracy in the fitness; the share of samples deleted has the rest.
    population_size : int
        The number of subsets in each generation; at least 2.
    n_evaluations : int
        The search stops after the generation in which this many subsets have been scored.
    random_state : int, RandomState or None
        Seeds the random draws.

    Attributes
    ----------
    indices_ : array of int
        The chosen rows, class by class, in row order.

    References
    ----------
    The CHC genetic algorithm, with KEEL's default settings. Our implementation, written from
    descriptions of the method, not from the original paper.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> X_kept, y_kept = handful.CHC().fit_resample(X, y)
    >>> accuracy = handful.NearestNeighbour().fit(X_kept, y_kept).score(X, y)
    >>> len(X_kept) < 15, accuracy > 0.85  # Of 150 samples.
    (True, True)
    """

    def __init__(
        self,
        accuracy_weight: float = 0.5,
        population_size: int = 50,
        n_evaluations: int = 10_000,
        random_state: Seed = 0,
    ) -> None:
        self.accuracy_weight = accuracy_weight
        self.population_size = population_size
        self.n_evaluations = n_evaluations
        self.random_state = random_state

    def _check_parameters(self) -> None:
        check_between("accuracy_weight", self.accuracy_weight, 0, 1)
        check_count("population_size", self.population_size, minimum=2)
        check_count("n_evaluations", self.n_evaluations)

    def _keep(self, X: Floats, y: Indices, rng: np.random.RandomState) -> Mask:
        by_distance = all_squared_distances(X, "CHC", copies=2).argsort(axis=1, kind="stable")
        weight, size = self.accuracy_weight, self.population_size

        def fitness_of(masks: Mask) -> Floats:
            accuracy = _leave_one_out(masks, by_distance, y)
            return weight * accuracy + (1 - weight) * (1 - masks.mean(axis=1))

        population = rng.random_sample((size, len(X))) < 0.5
        fitness, evaluations, threshold = fitness_of(population), size, len(X) // 4
        while evaluations < self.n_evaluations:
            restarting = threshold <= 0
            if restarting:
                population, fitness = population[:1], fitness[:1]
                children, threshold = _diverge(population[0], size - 1, rng), len(X) // 4
            else:
                children = _cross(population, threshold, rng)
            evaluations += len(children)
            fitness = np.concatenate([fitness, fitness_of(children)])
            survivors = np.argsort(-fitness, kind="stable")[:size]
            if not restarting and survivors.max() < size:
                threshold -= 1
            population = np.concatenate([population, children])[survivors]
            fitness = fitness[survivors]
        return population[fitness.argmax()]


def _cross(population: Mask, threshold: int, rng: np.random.RandomState) -> Mask:
    """Pair at random; the pairs that differ enough swap about half of their differing bits."""
    pairs = population[rng.permutation(len(population))[: len(population) // 2 * 2]]
    mothers, fathers = pairs[::2], pairs[1::2]
    differing = mothers != fathers
    fertile = differing.sum(axis=1) / 2 > threshold
    swapped = differing[fertile] & (rng.random_sample(differing[fertile].shape) < 0.5)
    parents, swapped = (
        np.concatenate([mothers[fertile], fathers[fertile]]),
        np.tile(swapped, (2, 1)),
    )
    return np.where(
        swapped, ~parents & (rng.random_sample(parents.shape) < _KEEP_CROSSED_BIT), parents
    )


def _diverge(best: Mask, count: int, rng: np.random.RandomState) -> Mask:
    changed = rng.random_sample((count, len(best))) < _RESTART_CHANGE
    return np.where(changed, rng.random_sample(changed.shape) < _KEEP_RESTARTED_BIT, best)


@compiled()
def _leave_one_out(masks: Mask, by_distance: Indices, y: Indices) -> Floats:
    """Return each subset's 1-NN accuracy on all samples, none being its own neighbour."""
    accuracy = np.zeros(len(masks))
    for sample in range(len(y)):
        for subset in range(len(masks)):
            for neighbour in by_distance[sample]:
                if masks[subset, neighbour] and neighbour != sample:
                    accuracy[subset] += y[neighbour] == y[sample]
                    break
    return accuracy / len(y)
