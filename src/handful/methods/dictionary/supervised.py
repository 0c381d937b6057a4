"""Supervised training of a dictionary and its decision functions, by Adam."""

from collections.abc import Callable, Sequence

import numpy as np

from handful.core.compiled import compiled
from handful.core.types import Floats, Indices
from handful.methods.dictionary.model import Model

_BATCH = 128
_CODING_TOLERANCE = 1e-4
_DECISION_RATE = 0.03
_MOMENTUM, _MEMORY = 0.9, 0.99
_RAMP = (0.0, 0.9, 0.99, 0.999)


def mu_schedule(mu: float, n_epochs: int, *, continuation: bool) -> list[float]:
    """Return each epoch's mu. Continuation puts an epoch at each smaller value first."""
    return [value for value in _RAMP if continuation and value < mu] + [mu] * n_epochs


def train(
    model: Model,
    X: Floats,
    labels: Indices,
    schedule: Sequence[float],
    atom_rate: float,
    ridge: float,
    rng: np.random.RandomState,
    after_epoch: Callable[[], object],
) -> None:
    """Improve the model in place. The rates fall to zero over the second half."""
    parameters = [array.reshape(-1) for array in (model.atoms, model.weights, model.biases)]
    rates = (atom_rate, _DECISION_RATE, _DECISION_RATE)
    for epoch, mu in enumerate(schedule):
        if epoch == 0 or mu != schedule[epoch - 1]:  # Moments from another mu stall learning.
            moments, steps = [np.zeros((2, len(values))) for values in parameters], 0
        batches = np.array_split(rng.permutation(len(X)), -(-len(X) // _BATCH))
        for number, rows in enumerate(batches):
            _, gradients = model.objective(X[rows], labels[rows], mu, ridge, _CODING_TOLERANCE)
            decay = min(1.0, 2 * (1 - (epoch + number / len(batches)) / len(schedule)))
            steps += 1
            for values, gradient, state, rate in zip(
                parameters, gradients, moments, rates, strict=True
            ):
                _adam_step(values, gradient.reshape(-1), state, steps, decay * rate)
            model.atoms[...] /= np.maximum(1, np.linalg.norm(model.atoms, axis=1, keepdims=True))
        after_epoch()


@compiled(nogil=True, fastmath={"contract"}, error_model="numpy")
def _adam_step(values: Floats, gradient: Floats, state: Floats, steps: int, rate: float) -> None:
    rate, bias = rate / (1 - _MOMENTUM**steps), 1 / (1 - _MEMORY**steps)
    mean, square = state[0], state[1]
    for i in range(len(values)):
        mean[i] += (1 - _MOMENTUM) * (gradient[i] - mean[i])
        square[i] += (1 - _MEMORY) * (gradient[i] ** 2 - square[i])
        values[i] -= rate * mean[i] / (np.sqrt(bias * square[i]) + 1e-8)
