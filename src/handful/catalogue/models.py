"""Finds the model that a user names, or the one that suits their data."""

from inspect import isclass, isfunction
from typing import Any

from handful.catalogue.loading import load
from handful.core.errors import InputError
from handful.datasets.dataset import Dataset
from handful.methods.models.convnets.classifier import ConvNet, require_torch
from handful.methods.models.learner import check_model
from handful.methods.models.table import MODELS, NETWORK

_SMALL_TABLE = 5000
_FEW_IMAGES = 20_000
_FEW_CLASSES = 3
_FEW_COLUMNS = 60
_FOREST_VALUES = 2_000_000


def model_named(given: Any) -> Any:
    """Return a name of the table or an estimator, from either, a class, or an import path."""
    if isinstance(given, str) and given.endswith(".py"):
        raise InputError(f"`for_model` needs the name in that file too: {given}:Name.")
    try:
        if isinstance(given, str):
            given = load(given) if ":" in given or "." in given else given.casefold()
        given = given() if isclass(given) or isfunction(given) else given
    except Exception as error:  # Importing a user's file can raise anything.
        raise InputError(f"`for_model` {given} cannot be loaded: {error}") from error
    check_model(given)
    if is_network(given):
        require_torch()
    return given


def is_network(model: Any) -> bool:
    """Say whether a name of the table, or an estimator, is a `ConvNet`."""
    if isinstance(model, str):
        return MODELS[model].classifier[0] == NETWORK
    return isinstance(model, ConvNet)


def suited_model(dataset: Dataset, features: str) -> str:
    """Name what is usually trained on such data, and can be trained on all of it in good time."""
    has_vectors = any(column.kind == "vector" for column in dataset.schema)
    if (
        features in ("embeddings", "tfidf")
        or has_vectors
        or (features, dataset.kind) == ("raw", "array")
    ):
        return "logistic"
    if dataset.is_images:
        return "svm" if len(dataset) <= _FEW_IMAGES else "logistic"
    if len(dataset) <= _SMALL_TABLE:
        return "svm"
    if dataset.kind == "array" and dataset.samples.shape[1] > _FEW_COLUMNS:
        return "logistic"
    # Boosting grows a tree for every class in every round.
    if len(dataset.classes) <= _FEW_CLASSES:
        return "boosting"
    return "forest" if len(dataset) * len(dataset.classes) <= _FOREST_VALUES else "logistic"


def other_models(target: Any, n_values: int, *, is_number: bool) -> list[str]:
    """Name two or three models of other families, to show how the picks serve them.

    `n_values` is the rows times the columns; or the classes, which each node of a forest counts.
    """
    large = "boosting" if is_number else "ns"
    names = ["logistic", "forest" if n_values <= _FOREST_VALUES else large, "nn"]
    return [name for name in names if not (isinstance(target, str) and name == target)]
