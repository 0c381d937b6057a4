"""A transformer's forward pass in NumPy, so that the default models need no PyTorch."""

import numpy as np

from handful.core.types import Array


class Layers:
    """A checkpoint's layers, by their names in it. Tokens are (samples, length, width)."""

    def __init__(self, weights: dict[str, Array], heads: int, epsilon: float) -> None:
        self.weights, self._heads, self._epsilon = weights, heads, epsilon

    def linear(self, name: str, tokens: Array) -> Array:
        matrix = self.weights[f"{name}.weight"]
        rows = tokens.reshape(-1, tokens.shape[-1]) @ matrix.reshape(len(matrix), -1).T
        rows += self.weights[f"{name}.bias"]
        return rows.reshape(*tokens.shape[:-1], -1)

    def norm(self, name: str, tokens: Array) -> Array:
        centred = tokens - tokens.mean(axis=-1, keepdims=True)
        variances = np.vecdot(centred, centred)[..., None] / tokens.shape[-1]
        centred /= np.sqrt(variances + self._epsilon)
        centred *= self.weights[f"{name}.weight"]
        centred += self.weights[f"{name}.bias"]
        return centred

    def attention(self, name: str, asking: Array, tokens: Array) -> Array:
        """Return what each token of `asking` gathers from `tokens`."""

        def by_head(part: str, source: Array) -> Array:
            projected = self.linear(f"{name}.{part}", source)
            return projected.reshape(*source.shape[:2], self._heads, -1).swapaxes(1, 2)

        queries = by_head("query", asking)
        scores = (queries * queries.shape[-1] ** -0.5) @ by_head("key", tokens).swapaxes(2, 3)
        scores -= scores.max(axis=-1, keepdims=True)
        np.exp(scores, out=scores)
        gathered = scores @ by_head("value", tokens) / scores.sum(axis=-1, keepdims=True)
        return gathered.swapaxes(1, 2).reshape(asking.shape)

    def perceptron(self, first: str, second: str, tokens: Array) -> Array:
        return self.linear(second, _gelu(self.linear(first, tokens)))


def _gelu(x: Array) -> Array:
    """Hendrycks and Gimpel's form with tanh, which is many times quicker than that with erf."""
    gate = np.square(x)
    gate *= 0.044715 * (2 / np.pi) ** 0.5
    gate += (2 / np.pi) ** 0.5
    gate *= x
    np.tanh(gate, out=gate)
    gate += 1
    gate *= x
    gate *= 0.5
    return gate
