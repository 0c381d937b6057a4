"""Handful finds the few examples that can stand for a dataset.

Names load on first use, so that importing one method does not pay for all of them.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "classifiers.neighbour": ["NearestNeighbour"],
    "classifiers.sparse": ["SRC"],
    "classifiers.subspace": ["NearestSubspace"],
    "core.errors": ["NotApplicableError"],
    "dictionary.classifier": ["SDL"],
    "metric.baselines": ["ITML", "LMNN", "NCA"],
    "metric.mgml": ["MGML"],
    "propagation.baselines": ["GFHF", "LGC", "PoissonLearning"],
    "propagation.plcp": ["PLCP"],
    "prototypes.classifier": ["LGMMCE"],
    "prototypes.resampler": ["LearnedPrototypes"],
    "selection.base": ["BudgetedSelector", "SeededSelector", "SelectionWarning", "Selector"],
    "selection.clusters": ["AffinityPropagation", "KMeansNearest"],
    "selection.columns": ["GreedyColumns", "RRQR", "RandomisedColumns"],
    "selection.coverage": ["FacilityLocation", "Herding", "KCenter"],
    "selection.editing.boundary": ["CBD", "ClusterBoundary"],
    "selection.editing.condensing": ["FCNN"],
    "selection.editing.drop": ["DROP1", "DROP2", "DROP3", "DROP4", "DROP5", "ReachableCoverage"],
    "selection.editing.evolution": ["CHC"],
    "selection.editing.ranking": ["ISR", "PSR"],
    "selection.editing.wilson": ["ENN"],
    "selection.margin.selector": ["MarginSelector"],
    "selection.medoids": ["KMedoids"],
    "selection.sampling": ["AllData", "RandomSelector", "UniformSelector"],
    "selection.screen.selectors": ["Screened"],
    "selection.shots": ["ShotMedoids"],
    "selection.smrs.decremental": ["DSMRS", "LiteralDSMRS"],
    "selection.smrs.single": ["SMRS"],
    "selection.smrs.solver": ["solve_smrs"],
    "selection.wrapping": ["FunctionSelector", "InSpace"],
    "workflow.fetching": ["load_dataset"],
    "workflow.storage": ["load_result"],
}
DEFINING_MODULES = {name: f"handful.{path}" for path, names in _MODULES.items() for name in names}
__all__ = sorted(DEFINING_MODULES)


def __getattr__(name: str) -> Any:
    if name not in DEFINING_MODULES:
        raise AttributeError(f"module 'handful' has no attribute {name!r}")
    return getattr(import_module(DEFINING_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
