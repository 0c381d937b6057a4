"""The named models. The commands, `TailoredSelector` and the catalogue all read this table.

Their settings suit a few dozen samples as well as all the data, so that one model is compared
with itself. It imports none of them, because every start of Snakemake reads it.
"""

from typing import Any, NamedTuple, TypeAlias

Recipe: TypeAlias = tuple[str, dict[str, Any]]


class NamedModel(NamedTuple):
    """An import path with parameters for classes, and another for a numeric target."""

    title: str
    classifier: Recipe
    regressor: Recipe | None = None
    regressor_title: str | None = None


NETWORK = "handful.ConvNet"
_REGRESSORS = "handful.methods.models.regressors"
# scikit-learn's 20 samples per leaf would make a model of 30 rows predict one class.
_BOOSTING = {
    "max_iter": 50,
    "learning_rate": 0.2,
    "min_samples_leaf": 2,
    "l2_regularization": 1.0,
    "early_stopping": False,
}

MODELS = {
    "nn": NamedModel(
        "NN",
        ("handful.NearestNeighbour", {}),
        ("sklearn.neighbors.KNeighborsRegressor", {"n_neighbors": 1}),
    ),
    "ns": NamedModel("NS", ("handful.NearestSubspace", {})),
    "src": NamedModel("SRC", ("handful.SRC", {})),
    "svm": NamedModel("SVM", ("sklearn.svm.SVC", {"C": 10}), (f"{_REGRESSORS}.ScaledSVR", {})),
    "logistic": NamedModel(
        "Logistic regression",
        ("handful.methods.models.logistic.Logistic", {"max_iter": 300}),
        ("sklearn.linear_model.Ridge", {}),
        "Ridge regression",
    ),
    "forest": NamedModel(
        "Random forest",
        ("sklearn.ensemble.RandomForestClassifier", {"n_estimators": 50}),
        ("sklearn.ensemble.RandomForestRegressor", {"n_estimators": 50, "max_features": 0.5}),
    ),
    "boosting": NamedModel(
        "Gradient boosting",
        ("sklearn.ensemble.HistGradientBoostingClassifier", _BOOSTING),
        ("sklearn.ensemble.HistGradientBoostingRegressor", _BOOSTING),
    ),
    "mlp": NamedModel(
        "MLP",
        ("sklearn.neural_network.MLPClassifier", {"max_iter": 100, "learning_rate_init": 0.003}),
        (f"{_REGRESSORS}.ScaledMLP", {"max_iter": 100, "learning_rate_init": 0.01}),
    ),
    "convnet": NamedModel("ConvNet", (NETWORK, {"architecture": "standard"})),
    "small_convnet": NamedModel("Small ConvNet", (NETWORK, {"architecture": "small"})),
}


def title_of(name: str, *, is_number: bool) -> str:
    """Return what reports call a named model."""
    return (MODELS[name].regressor_title if is_number else None) or MODELS[name].title
