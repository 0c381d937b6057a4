"""Handful finds the few examples that can stand for a dataset.

Names load on first use, so that importing one method does not pay for all of them.
"""

from importlib import import_module
from typing import Any

__version__ = "0.2.0.dev0"

_MODULES = {
    "catalogue.fetching": ["load_dataset"],
    "core.errors": ["NotApplicableError"],
    "curation.select": ["select"],
    "curation.selection": ["Selection"],
    "curation.audit": ["audit"],
    "curation.audited": ["Audit"],
    "curation.annotate": ["annotate"],
    "curation.annotation": ["Annotation"],
    "experiments.workflow.storage": ["load_result"],
    "methods.classifiers.neighbour": ["NearestNeighbour"],
    "methods.classifiers.sparse": ["SRC"],
    "methods.classifiers.subspace": ["NearestSubspace"],
    "methods.dictionary.classifier": ["SDL"],
    "methods.metric.baselines": ["ITML", "LMNN", "NCA"],
    "methods.metric.mgml": ["MGML"],
    "methods.models.convnets.classifier": ["ConvNet"],
    "methods.propagation.baselines": ["GFHF", "LGC", "PoissonLearning"],
    "methods.propagation.plcp": ["PLCP"],
    "methods.prototypes.classifier": ["LGMMCE"],
    "methods.prototypes.resampler": ["LearnedPrototypes"],
    "methods.selection.base": [
        "BudgetedSelector",
        "SeededSelector",
        "SelectionWarning",
        "Selector",
    ],
    "methods.selection.clusters": ["AffinityPropagation", "KMeansNearest", "TypiClust"],
    "methods.selection.columns": ["GreedyColumns", "RRQR", "RandomisedColumns"],
    "methods.selection.coverage": ["FacilityLocation", "Herding", "KCenter", "MaxHerding"],
    "methods.selection.pruning": ["CCS", "EL2N", "Moderate"],
    "methods.selection.editing.boundary": ["CBD", "ClusterBoundary"],
    "methods.selection.editing.condensing": ["FCNN"],
    "methods.selection.editing.drop": [
        "DROP1",
        "DROP2",
        "DROP3",
        "DROP4",
        "DROP5",
        "ReachableCoverage",
    ],
    "methods.selection.editing.evolution": ["CHC"],
    "methods.selection.editing.ranking": ["ISR", "PSR"],
    "methods.selection.editing.wilson": ["ENN"],
    "methods.selection.margin.selector": ["MarginSelector"],
    "methods.selection.medoids": ["KMedoids"],
    "methods.selection.sampling": ["AllData", "RandomSelector", "UniformSelector"],
    "methods.selection.screening": ["Screened"],
    "methods.selection.shots": ["ShotMedoids"],
    "methods.selection.smrs.decremental": ["DSMRS", "LiteralDSMRS"],
    "methods.selection.smrs.single": ["SMRS"],
    "methods.selection.smrs.solver": ["solve_smrs"],
    "methods.selection.tailored.rmhc": ["RMHC"],
    "methods.selection.tailored.selector": ["TailoredSelector"],
    "methods.selection.wrapping": ["FunctionSelector", "InSpace"],
}
DEFINING_MODULES = {name: f"handful.{path}" for path, names in _MODULES.items() for name in names}
__all__ = sorted(DEFINING_MODULES)


def __getattr__(name: str) -> Any:
    if name not in DEFINING_MODULES:
        raise AttributeError(f"module 'handful' has no attribute {name!r}")
    return getattr(import_module(DEFINING_MODULES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
