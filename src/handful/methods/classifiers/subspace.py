"""The nearest-subspace classifier."""

import numpy as np
from sklearn.utils import Tags

from handful.core.blocks import take_rows
from handful.core.checks import check_count, class_members
from handful.core.distances import squared_norms
from handful.core.linear import principal_axes
from handful.core.ties import snap
from handful.core.types import Floats, Indices
from handful.methods.classifiers.base import Classifier

_MAX_DEFAULT_DIMENSION = 30
_FEATURES_PER_DIMENSION = 4


class NearestSubspace(Classifier):
    """Nearest subspace (NS): the class whose subspace leaves the smallest residual wins.

    Parameters
    ----------
    n_components : int or None
        The most dimensions of a class's subspace, which is spanned by its leading uncentred
        singular vectors. By default a quarter of the number of features, and at most 30: subspaces
        that fill the space explain everything, and tell nothing apart.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.
    n_components_ : int
        The limit in force. A class of lower rank has fewer.

    References
    ----------
    A common baseline. Our implementation, written from descriptions, not from an original paper.

    Examples
    --------
    >>> X = np.array([[1, 0], [2, 0], [0, 8], [0, 9]])
    >>> model = handful.NearestSubspace().fit(X, ["across", "across", "up", "up"])
    >>> model.predict([[9, 1], [0.1, 1]]).tolist()  # Direction decides, not distance.
    ['across', 'up']
    """

    reads_blocks = True

    def __init__(self, n_components: int | None = None) -> None:
        self.n_components = n_components

    def _check_parameters(self) -> None:
        if self.n_components is not None:
            check_count("n_components", self.n_components)

    def _fit(self, X: Floats, y: Indices) -> None:
        n_features = X.shape[1]
        if self.n_components is not None and self.n_components >= max(n_features, 2):
            raise ValueError(
                f"n_components must be below the number of features ({n_features}), "
                f"not {self.n_components}."
            )
        default = min(max(n_features // _FEATURES_PER_DIMENSION, 1), _MAX_DEFAULT_DIMENSION)
        self.n_components_ = self.n_components or default
        self._bases = [
            principal_axes(take_rows(X, rows))[1][:, : self.n_components_]
            for rows in class_members(y)
        ]

    def _predict(self, X: Floats) -> Indices:
        explained = np.column_stack([squared_norms(X @ basis) for basis in self._bases])
        return snap(explained).argmax(axis=1)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags
