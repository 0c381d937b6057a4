"""Which searches suit a model and a budget."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from handful.core.checks import check_samples
from handful.core.types import Indices
from handful.methods.selection.margin.swaps import widen_margins
from handful.methods.selection.samples import Samples
from handful.methods.selection.swapping import Field
from handful.methods.selection.tailored import kernel_swaps
from handful.methods.selection.tailored.growth import grow
from handful.methods.selection.tailored.kernels import Gaussian, Kernel, Linear, TreeLike
from handful.methods.selection.tailored.objective import Objective
from handful.methods.selection.tailored.random_features import N_FEATURES
from handful.methods.selection.tailored.subspace_swaps import subspace_sweeps

# A family is known by the modules of a model's class and its bases.
_MODULES = {
    "neighbours": ("sklearn.neighbors", "handful.methods.classifiers.neighbour"),
    "subspace": ("handful.methods.classifiers.subspace",),
    "sparse": ("handful.methods.classifiers.sparse",),
    "linear": ("sklearn.linear_model",),
    "kernel": (
        *("sklearn.svm", "sklearn.kernel_ridge", "sklearn.gaussian_process"),
        "handful.methods.classifiers.svm",
    ),
    "network": ("sklearn.neural_network",),
    "trees": (
        *("sklearn.tree", "sklearn.ensemble._forest", "sklearn.ensemble._gb"),
        *("sklearn.ensemble._hist", "xgboost", "lightgbm", "catboost"),
    ),
}
_SUITED = {
    "neighbours": ["margin"],
    "subspace": ["margin", "subspace", "subspace from margin"],
    "sparse": ["margin", "subspace", "soft linear kernel", "soft kernel"],
    "linear": ["margin", "wide kernel", "linear kernel", "growth"],
    "kernel": ["margin", "kernel", "soft kernel"],
    "network": ["margin", "kernel", "wide kernel"],
    "trees": ["margin", "kernel", "tree kernel", "growth"],
    "other": ["margin", "kernel", "linear kernel", "tree kernel", "subspace", "growth"],
}
# For these a search's loss is so near the model's own that polishing is not worth its fits.
_WELL_IMITATED = ("neighbours", "subspace", "sparse", "kernel", "network")

_LARGE_SHARE, _LARGE_PER_CLASS = 0.2, 20
_MARGIN_ROWS = 5000
_MOST_SWAPPED = 1000
_MOST_ROUNDS = 3


class Effort(NamedTuple):
    """The samples in a search's loss, its sweeps in a round, and the candidates that it offers.

    `work` limits the entries of its pricing matrices: 3e9 take some 20 seconds.
    """

    n_rows: int
    sweeps_per_round: int
    n_candidates: int = 96
    work: float = 3e9


QUICK, THOROUGH = Effort(2500, 1), Effort(6000, 2)
FOR_NETWORKS = Effort(10_000, 4, 300, 8e9)  # Beside a training, this is little.


def family_of(model: Any) -> str:
    """Name the family of a model, or of the one that ends a pipeline or a parameter search."""
    if isinstance(model, Pipeline):
        return family_of(model[-1])
    if hasattr(model, "refit") and hasattr(model, "estimator"):
        return family_of(model.estimator)
    if getattr(model, "kernel", None) == "linear":
        return "linear"
    modules = [base.__module__ for base in type(model).__mro__]
    families = (f for f, starts in _MODULES.items() if any(m.startswith(starts) for m in modules))
    return next(families, "other")


def as_the_model_sees(samples: Samples, objective: Objective) -> Samples:
    """Apply a pipeline's leading steps, so that the searches measure its distances."""
    model = objective.learner.estimator
    if not isinstance(model, Pipeline) or len(model) == 1:
        return samples
    if not all(step == "passthrough" or hasattr(step, "transform") for _, step in model.steps[:-1]):
        return samples

    def transform() -> Samples:
        labels = objective.learner.labels(objective.y)
        return samples.in_space(
            check_samples(clone(model[:-1]).fit_transform(samples.X[:], labels))
        )

    return replace(samples.once("pipeline", transform), rng=samples.rng)


def is_large(counts: Indices, n_samples: int) -> bool:
    """With so many picks, swaps have few samples left to learn from, and growth does best."""
    return bool(counts.sum() >= max(_LARGE_SHARE * n_samples, _LARGE_PER_CLASS * len(counts)))


class Proposals:
    """The searches that start from some picks. Each yields better picks, round by round."""

    def __init__(
        self, samples: Samples, field: Field, start: Indices, objective: Objective, effort: Effort
    ) -> None:
        self._samples, self._field, self._start, self._objective = samples, field, start, objective
        self._counts = np.bincount(samples.y[start], minlength=len(field.candidates))
        self._family = family_of(objective.learner.estimator)
        self.is_large = is_large(self._counts, len(samples.y))
        self._n_rows, self._sweeps_per_round, self._n_candidates, work = effort
        sweep = len(start) * min(len(samples.y), self._n_rows)
        sweep *= self._n_candidates + 6 * len(self._counts)
        self._n_sweeps = min(_MOST_ROUNDS * self._sweeps_per_round, int(work / sweep))
        if self.is_large or len(start) > _MOST_SWAPPED:
            self._n_sweeps = 0

    @property
    def needs_polish(self) -> bool:
        """Among thousands of picks, a few dozen random changes are lost."""
        is_imitated = self._family in _WELL_IMITATED and not self._objective.is_number
        return not is_imitated and len(self._start) <= _MOST_SWAPPED

    def named(self, names: Sequence[str] | None) -> dict[str, Iterator[Indices]]:
        """Return those searches, or the ones that suit. None runs until it is asked for picks.

        Growth joins when the budget is too large for swaps.
        """
        if names is None:
            names = _SUITED[self._family] + ["growth"] * self._objective.is_number
        if not self._n_sweeps:
            names = [*names, "growth"]
        return {name: SEARCHES[name](self) for name in names}

    def for_network(self) -> tuple[str, Indices]:
        """Run the one search that suits random features to its end; return its name and picks."""
        kernel = partial(Gaussian, gamma=0.3, width=N_FEATURES)
        search = self.kernel(kernel, 0.03, 30) if self._n_sweeps else self.growth()
        *_, picks = self._start, *search
        return "kernel" if self._n_sweeps else "growth", picks

    def margin(self) -> Iterator[Indices]:
        is_cheap = len(self._samples.y) <= _MARGIN_ROWS and not self.is_large
        if not self._objective.is_number and (is_cheap or self._family == "neighbours"):
            yield widen_margins(self._samples, self._field, self._start)

    def kernel(
        self, kernel: Callable[[Samples], Kernel], ridge: float, max_sharpness: float
    ) -> Iterator[Indices]:
        if self._n_sweeps:
            samples, objective = self._samples, self._objective
            loss = (
                kernel_swaps.SquaredLoss(objective.y)
                if objective.is_number
                else kernel_swaps.ClassLoss(objective.y, max_sharpness)
            )
            data = objective.weights, samples.y, self._field, self._n_rows, self._n_candidates
            search = kernel_swaps.KernelSwaps(kernel(samples), ridge, loss, *data, samples.rng)
            yield from self._in_rounds(search.sweeps(self._start))

    def subspace(self, sharpnesses: list[float], *, from_margin: bool = False) -> Iterator[Indices]:
        # Spans that fill the space explain everything.
        is_suited = 2 * self._counts.max() <= self._samples.X.shape[1] and self._n_sweeps > 0
        if is_suited and not self._objective.is_number:
            start = next(self.margin(), self._start) if from_margin else self._start
            schedule = sharpnesses[-min(self._n_sweeps, 2 * self._sweeps_per_round) :]
            data = self._samples, self._field, start
            *_, picks = subspace_sweeps(*data, schedule, self._objective.weights, self._n_rows)
            yield picks

    def growth(self) -> Iterator[Indices]:
        # It trains on a third of the budget, which a model that takes the whole may refuse.
        with suppress(ValueError):
            yield grow(self._samples, self._field, self._counts, self._objective)

    def _in_rounds(self, sweeps: Iterator[Indices]) -> Iterator[Indices]:
        sweeps = islice(sweeps, self._n_sweeps)
        while done := list(islice(sweeps, self._sweeps_per_round)):
            yield done[-1]


# A kernel's numbers are its ridge, and the most that its softmax may sharpen. The soft ones keep
# learning where a few samples would soon all be right.
SEARCHES: dict[str, Callable[[Proposals], Iterator[Indices]]] = {
    "margin": Proposals.margin,
    "kernel": lambda p: p.kernel(Gaussian, 0.1, 30),
    "soft kernel": lambda p: p.kernel(Gaussian, 0.02, 10),
    "wide kernel": lambda p: p.kernel(partial(Gaussian, gamma=0.5), 0.1, 30),
    "linear kernel": lambda p: p.kernel(Linear, 0.4, 30),
    "soft linear kernel": lambda p: p.kernel(Linear, 0.1, 10),
    "tree kernel": lambda p: p.kernel(TreeLike, 0.1, 30),
    "subspace": lambda p: p.subspace([6, 12, 20, 20]),
    "subspace from margin": lambda p: p.subspace([16] * 4, from_margin=True),
    "growth": Proposals.growth,
}
