"""Where each measurement is stored. It is done if its file exists, whoever put it there."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from handful.catalogue.loading import Spec, nested_specs
from handful.experiments.workflow.hashing import digest
from handful.experiments.workflow.storage import load_result
from handful.methods.models.table import NETWORK


class Classifier(TypedDict):
    """`name` is its entry's, with any point of a sweep."""

    name: str
    entry: str
    key: str
    recipe: dict[str, Any]


class Cell(TypedDict):
    """One method on one dataset's trials, under one feature set.

    `key` covers the protocol, the method and their code. A trial is a file of features, whose name
    covers the data, the split and the feature steps. `judged_on` has the trials that classifiers
    see: the same splits, in other features if the method chooses in another scaling.
    """

    folder: str
    key: str
    protocol: str
    method: dict[str, Any]
    budget_parameter: str | None
    budgets: list[Any]
    trials: list[str]
    judged_on: list[str]
    classifiers: list[Classifier]


class Fit(NamedTuple):
    cell: Cell
    trial: str
    budget: int | float | None

    @property
    def split(self) -> int:
        """Its place among the cell's trials."""
        return self.cell["trials"].index(self.trial)

    @property
    def judged_on(self) -> str:
        return self.cell["judged_on"][self.split]

    @property
    def path(self) -> Path:
        size = "" if self.budget is None else f"-{self.budget}"
        return Path(self.cell["folder"], f"{digest([self.cell['key'], self.trial])}{size}.fit.npz")


class Score(NamedTuple):
    fit: Fit
    classifier: Classifier
    path: Path


def specs_of(cell: Cell) -> Iterator[Spec]:
    """Yield the specification of all that a cell's fits and scores build."""
    for recipe in (cell["method"], *(one["recipe"] for one in cell["classifiers"])):
        for spec in (recipe["classifier"], *(one["spec"] for one in recipe["candidates"])):
            yield from nested_specs(spec) if spec else ()


def trains_networks(cells: Iterable[Cell]) -> bool:
    """Say whether a network is among the classifiers: each score then takes minutes, or a GPU."""
    recipes = (one["recipe"] for cell in cells for one in cell["classifiers"])
    specs = (one["spec"] for recipe in recipes for one in recipe["candidates"])
    return any(part["import"] == NETWORK for spec in specs for part in nested_specs(spec))


def fits_of(cell: Cell) -> Iterator[Fit]:
    """Yield a fit for each trial and budget; but one, if the method proved to take no budget."""
    for trial in cell["trials"]:
        own_size = Fit(cell, trial, None)
        if not cell["budgets"] or own_size.path.exists():
            yield own_size
        else:
            yield from (Fit(cell, trial, budget) for budget in cell["budgets"])


def scores_of(fit: Fit) -> Iterator[Score]:
    """Yield a score for each classifier, if the fit has been stored and went well.

    Its key covers what the fit left, not how: the same picks are not scored twice, and a fit that
    was replaced by one with other picks cannot keep the old scores.
    """
    if not (fit.cell["classifiers"] and fit.path.exists()):
        return
    stat = fit.path.stat()
    left = _left_by(fit.path, (stat.st_ino, stat.st_mtime_ns))
    for classifier in fit.cell["classifiers"] if left else ():
        key = digest([fit.judged_on, left, classifier["key"]])
        yield Score(fit, classifier, fit.path.with_name(f"{classifier['entry']}-{key}.scores.npz"))


def missing_fits(cells: list[Cell]) -> list[Fit]:
    fits = {fit.path: fit for cell in cells for fit in fits_of(cell)}
    return [fit for path, fit in fits.items() if not path.exists()]


def missing_scores(cells: list[Cell]) -> list[Score]:
    scores = {s.path: s for cell in cells for fit in fits_of(cell) for s in scores_of(fit)}
    return [score for path, score in scores.items() if not path.exists()]


def state_of(cells: list[Cell]) -> str:
    """Return a hash that changes when a result is stored anew, as after a retry or a copy."""
    fits = [fit for cell in cells for fit in fits_of(cell)]
    paths = [fit.path for fit in fits] + [score.path for fit in fits for score in scores_of(fit)]
    return digest([path.exists() and path.stat().st_mtime_ns for path in paths])


@cache
def _left_by(fit: Path, _version: object) -> str | None:
    stored = load_result(fit)
    return stored.about["left"] if stored.records[0]["status"] == "ok" else None
