"""Sparse-representation classification (Wright et al. 2009)."""

import numpy as np
from sklearn.utils import Tags

from handful.core.blocks import row_blocks
from handful.core.checks import check_between, class_members
from handful.core.lasso import lasso_codes
from handful.core.linear import unit_rows
from handful.core.memory import require_memory
from handful.core.ties import snap
from handful.core.types import Floats, Indices
from handful.methods.classifiers.base import Classifier


class SRC(Classifier):
    """Sparse-representation classification (SRC): the class that explains a sample best wins.

    A sample is coded sparsely on all training samples. Training samples and queries are scaled to
    unit length. The code minimises `0.5 |x - a D|^2 + penalty |a|_1`, which unlike the paper's
    constrained form always has a solution.

    Parameters
    ----------
    penalty : float
        The weight of the code's l1 norm, in (0, 1].

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.

    References
    ----------
    Wright et al. 2009. Our implementation, written from descriptions of the method, not from the
    original paper.

    Examples
    --------
    >>> X = np.array([[1, 0], [2, 0], [0, 8], [0, 9]])
    >>> model = handful.SRC().fit(X, ["across", "across", "up", "up"])
    >>> model.predict([[9, 1], [0.1, 1]]).tolist()  # Direction decides, not distance.
    ['across', 'up']
    """

    def __init__(self, penalty: float = 0.003) -> None:
        self.penalty = penalty

    def _check_parameters(self) -> None:
        check_between("penalty", self.penalty, 0, 1)

    def _fit(self, X: Floats, y: Indices) -> None:
        require_memory(
            8 * len(X) ** 2,
            f"SRC on {len(X):,} samples",
            "Choose fewer with MarginSelector or DSMRS first, or use NearestSubspace.",
        )
        self._atoms = unit_rows(X)
        self._gram = self._atoms @ self._atoms.T
        self._members = class_members(y)

    def _predict(self, X: Floats) -> Indices:
        blocks = row_blocks(len(X), len(self._atoms))
        return np.concatenate([self._residuals(X[rows]).argmin(axis=1) for rows in blocks])

    def _residuals(self, X: Floats) -> Floats:
        """Return each class's squared residual, less the |x|^2 that all of them share."""
        correlations = unit_rows(X) @ self._atoms.T
        codes = lasso_codes(self._gram, correlations, float(self.penalty), X.shape[1])
        residuals = np.empty((len(X), len(self._members)))
        for column, atoms in enumerate(self._members):
            own = codes[:, atoms]
            excess = own @ self._gram[np.ix_(atoms, atoms)] - 2 * correlations[:, atoms]
            residuals[:, column] = np.einsum("ij,ij->i", own, excess)
        return snap(residuals)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags
