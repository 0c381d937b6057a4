"""The networks as a scikit-learn classifier, which imports PyTorch only when it is used."""

import math
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.special import softmax
from sklearn.base import TransformerMixin
from sklearn.utils import check_random_state

from handful.core.checks import check_choice, check_count
from handful.core.errors import InputError, NotApplicableError
from handful.core.linear import subsample
from handful.core.types import Array, Floats, Indices, Seed
from handful.methods.classifiers.base import Classifier

if TYPE_CHECKING:
    from handful.methods.models.convnets.network import Network

_EPOCHS = {"standard": 300, "small": 1000}
_RANDOM_COPIES = {"standard": 1, "small": 3}  # So that either has about 100 filters a layer.
_LEAST_SIDE = 16
_MOMENT_ROWS = 5000


def require_torch() -> None:
    if not find_spec("torch"):
        raise InputError(
            'The networks need PyTorch. In Handful\'s folder run: pip install ".[torch]"'
        )


class ConvNet(TransformerMixin, Classifier):
    """A convolutional network, trained from scratch by a published recipe. It needs PyTorch.

    Its samples are images as rows, `images.reshape(len(images), -1)`, with any colours last.
    `transform` gives what its last layer sees.

    Parameters
    ----------
    architecture : {"standard", "small"}
        Dataset Condensation's three blocks of 128 channels with instance normalisation, trained by
        SGD; or the bilevel coresets' two blocks and a dense layer with dropout, trained by Adam.
    n_epochs : int or None
        None is the recipe's: 300, or 1,000 for the small network.
    max_steps : int or None
        Train for no more batches than this. The learning rate still falls halfway.
    batch_size : int
        The images in each step.
    augment : bool
        Change each batch at random, as DSA and DC-BENCH do.
    image_shape : (height, width), (height, width, channels) or None
        None takes the rows for square images, grey or of three colours. A side is 16 or more.
    mean, std : float, one for each channel, or None
        Standardise by these. None takes those of the training images.
    device : str or None
        A PyTorch device. None is a GPU if there is one. On a processor, the results are the same on
        any number of threads.
    random_state : int, RandomState or None
        Seeds the weights, the order of the images, the dropout and the augmentation.

    Attributes
    ----------
    classes_ : array of shape (n_classes,)
        The labels, sorted.

    References
    ----------
    Zhao, Mopuri and Bilen, Dataset Condensation with Gradient Matching, ICLR 2021; Borsos, Mutný
    and Krause, Coresets via Bilevel Optimization, NeurIPS 2020. Our implementation of the networks
    and settings in their repositories.

    Examples
    --------
    >>> images = np.zeros((4, 16, 16))
    >>> images[:2, :8], images[2:, 8:] = 1, 1
    >>> X, y = images.reshape(4, -1), ["top", "top", "bottom", "bottom"]
    >>> handful.ConvNet("small", n_epochs=30).fit(X, y).predict(X[1:3]).tolist()
    ['top', 'bottom']
    """

    reads_blocks = True

    def __init__(
        self,
        architecture: str = "standard",
        n_epochs: int | None = None,
        max_steps: int | None = None,
        batch_size: int = 256,
        augment: bool = False,
        image_shape: Sequence[int] | None = None,
        mean: float | Sequence[float] | None = None,
        std: float | Sequence[float] | None = None,
        device: str | None = None,
        random_state: Seed = None,
    ) -> None:
        self.architecture = architecture
        self.n_epochs = n_epochs
        self.max_steps = max_steps
        self.batch_size = batch_size
        self.augment = augment
        self.image_shape = image_shape
        self.mean = mean
        self.std = std
        self.device = device
        self.random_state = random_state

    def predict_proba(self, X: Any) -> Floats:
        """Return each row's probability of each of `classes_`."""
        X = self._check_queries(X)
        return softmax(self._network.scores(X).astype(float), axis=1)[:, np.argsort(self._labels)]

    def transform(self, X: Any) -> Floats:
        """Return the features that the last layer is given."""
        X = self._check_queries(X)
        return self._network.features(X).astype(float)

    def n_steps(self, n_samples: int) -> int:
        """Return the number of batches that a training on so many images takes."""
        steps = (self.n_epochs or _EPOCHS[self.architecture]) * -(-n_samples // self.batch_size)
        return min(steps, self.max_steps or steps)

    def random_features(self, X: Floats, seed: int) -> Callable[[Floats], Array]:
        """Return a function from rows like these to the last feature maps of untrained copies.

        They have a `seed` of their own, so that picks suit no one start better than another.
        """
        self._check_parameters()
        rng = np.random.RandomState([seed, 1])
        copies = [self._untrained(X, 1, rng) for _ in range(_RANDOM_COPIES[self.architecture])]
        return lambda rows: np.hstack([network.maps(rows) for network in copies])

    def _check_parameters(self) -> None:
        check_choice("architecture", self.architecture, _EPOCHS)
        for name in ("n_epochs", "max_steps"):
            if getattr(self, name) is not None:
                check_count(name, getattr(self, name))
        check_count("batch_size", self.batch_size)
        if self.std is not None and not (np.asarray(self.std) > 0).all():
            raise ValueError(f"std must be above 0, not {self.std!r}.")
        require_torch()

    def _fit(self, X: Floats, y: Indices) -> None:
        self._network = self._untrained(X, len(self._labels), check_random_state(self.random_state))
        self._network.train(X, y, self.n_steps(len(X)), self.batch_size, self.augment)

    def _predict(self, X: Floats) -> Indices:
        return self._network.scores(X).argmax(axis=1)

    def _untrained(self, X: Floats, n_classes: int, rng: np.random.RandomState) -> "Network":
        from handful.methods.models.convnets.network import Network

        shape = self._shape(X.shape[1])
        pixels = X[subsample(np.arange(len(X)), _MOMENT_ROWS)].reshape(-1, shape[2])
        mean = pixels.mean(axis=0) if self.mean is None else np.ravel(self.mean)
        std = pixels.std(axis=0) if self.std is None else np.ravel(self.std)
        if not {len(mean), len(std)} <= {1, shape[2]}:
            raise ValueError(
                f"mean and std need one number, or one for each of {shape[2]} channels."
            )
        moments = mean, np.where(std > 1e-9 * np.abs(mean), std, 1)
        seed = int(rng.randint(2**31))
        return Network(self.architecture, shape, moments, n_classes, self.device, seed)

    def _shape(self, n_columns: int) -> tuple[int, int, int]:
        is_square = math.isqrt(n_columns) ** 2 == n_columns
        side = math.isqrt(n_columns if is_square else n_columns // 3)
        given = (side, side) if self.image_shape is None else self.image_shape
        height, width, channels = (*given, 3 if n_columns == 3 * math.prod(given) else 1)[:3]
        if height * width * channels != n_columns or min(height, width) < _LEAST_SIDE:
            wanted = "square" if self.image_shape is None else f"of shape {tuple(given)}"
            raise NotApplicableError(
                f"A network needs the pixels of images, at least {_LEAST_SIDE} a side. Rows of "
                f"{n_columns:,} values are none that are {wanted}."
            )
        return height, width, channels


def network_in(estimator: Any) -> ConvNet | None:
    """Return an estimator that is a network, or a network among its parameters."""
    parts = [estimator, *getattr(estimator, "get_params", dict)().values()]
    return next((part for part in parts if isinstance(part, ConvNet)), None)
