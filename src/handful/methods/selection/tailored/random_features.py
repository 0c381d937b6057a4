"""What a network sees before it is trained. Kernel ridge on that learns much as it does."""

from dataclasses import replace

import numpy as np
from sklearn.utils.extmath import randomized_svd

from handful.core.blocks import row_blocks
from handful.core.linear import subsample
from handful.core.progress import tracked
from handful.core.threads import single_threaded
from handful.methods.models.convnets.classifier import ConvNet
from handful.methods.selection.samples import Samples

N_FEATURES = 256
_AXIS_ROWS = 5000


def in_random_features(samples: Samples, network: ConvNet, seed: int) -> Samples:
    """Describe the samples by the leading principal components of the network's random features."""

    def transform() -> Samples:
        X, features_of = samples.X, network.random_features(samples.X, seed)
        first = subsample(np.arange(len(X)), _AXIS_ROWS)
        features, rest = features_of(X[first]), np.setdiff1d(np.arange(len(X)), first)
        centre = features.mean(axis=0)
        with single_threaded():
            axes = randomized_svd(features - centre, N_FEATURES, n_iter=2, random_state=0)[2].T
        points = np.empty((len(X), axes.shape[1]))
        blocks = [rest[block] for block in row_blocks(len(rest), len(centre))]
        for rows in tracked([first, *blocks], "Computing random features"):
            features = features if rows is first else features_of(X[rows])
            with single_threaded():
                points[rows] = (features - centre) @ axes
        return samples.in_space(points)

    return replace(samples.once("random features", transform), rng=samples.rng)
