"""Vision models: DINOv2 (Oquab et al. 2023) in NumPy, and others through `transformers`."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from PIL import Image

from handful.core.threads import in_parallel
from handful.core.types import Array
from handful.datasets.networks import torch_models
from handful.datasets.networks.hub import ModelFiles
from handful.datasets.networks.layers import Layers

_STEPS = ("do_resize", "do_center_crop", "do_rescale", "do_normalize")
_CUBIC = -0.75


class VisionModel:
    """Each picture gets the model's own preprocessing. The weights load when first needed."""

    def __init__(self, name: str) -> None:
        self._files = ModelFiles(name)
        self._config = self._files.settings("config.json")
        is_timm = "pretrained_cfg" in self._config  # It keeps its preprocessing in there.
        self._processor = {} if is_timm else self._files.settings("preprocessor_config.json")
        self.identity = self._files.identity(self._processor)

    @cached_property
    def embed(self) -> Callable[[Sequence[Image.Image]], Array]:
        if not _Dinov2.runs(self._config, self._processor) or torch_models.has_gpu():
            return torch_models.picture_embedder(self._files)
        network = _Dinov2(self._files.weights(), self._config, self._processor)
        return lambda pictures: np.stack(in_parallel(network, pictures))


class _Dinov2:
    @staticmethod
    def runs(config: dict[str, Any], processor: dict[str, Any]) -> bool:
        return (
            config.get("architectures") == ["Dinov2Model"]
            and not config.get("use_swiglu_ffn")
            and all(map(processor.get, _STEPS))
            and "shortest_edge" in processor.get("size", {})
        )

    def __init__(
        self, weights: dict[str, Array], config: dict[str, Any], processor: dict[str, Any]
    ) -> None:
        self._layers = Layers(weights, config["num_attention_heads"], config["layer_norm_eps"])
        self._depth, self._patch = config["num_hidden_layers"], config["patch_size"]
        self._processor, self._side = processor, processor["crop_size"]["height"]
        first, grid = np.split(weights["embeddings.position_embeddings"][0], [1])
        stored = round(len(grid) ** 0.5)
        mix = _bicubic(stored, self._side // self._patch)
        self._positions = (np.kron(mix, mix) @ grid).astype(np.float32)
        self._class_token = weights["embeddings.cls_token"][0] + first

    def __call__(self, picture: Image.Image) -> Array:
        layers, count = self._layers, self._side // self._patch
        patches = self._pixels(picture).reshape(count, self._patch, count, self._patch, 3)
        patches = patches.transpose(0, 2, 4, 1, 3).reshape(count**2, -1)
        patches = layers.linear("embeddings.patch_embeddings.projection", patches)
        tokens = np.concatenate([self._class_token, patches + self._positions])[None]
        for depth in range(self._depth):
            name = f"encoder.layer.{depth}"
            normed = layers.norm(f"{name}.norm1", tokens)
            if depth == self._depth - 1:  # Only the class token is used in the end.
                tokens = tokens[:, :1]
            asking = normed[:, : tokens.shape[1]]
            change = layers.attention(f"{name}.attention.attention", asking, normed)
            change = layers.linear(f"{name}.attention.output.dense", change)
            tokens += change * layers.weights[f"{name}.layer_scale1.lambda1"]
            normed = layers.norm(f"{name}.norm2", tokens)
            change = layers.perceptron(f"{name}.mlp.fc1", f"{name}.mlp.fc2", normed)
            tokens += change * layers.weights[f"{name}.layer_scale2.lambda1"]
        return layers.norm("layernorm", tokens)[0, 0]

    def _pixels(self, picture: Image.Image) -> Array:
        """Resize the shorter side and take the middle, without ever making the rest."""
        settings, sides = self._processor, np.array(picture.size)
        resized = sides * settings["size"]["shortest_edge"] // sides.min()
        corner = (resized - self._side) // 2
        box = np.r_[corner, corner + self._side] * np.tile(sides / resized, 2)
        middle = picture.resize((self._side,) * 2, settings["resample"], tuple(box))
        pixels = np.asarray(middle) * settings["rescale_factor"]
        return ((pixels - settings["image_mean"]) / settings["image_std"]).astype(np.float32)


def _bicubic(old: int, new: int) -> Array:
    """Return the matrix that resamples an axis as PyTorch does. Pillow's kernel differs."""
    centres = (np.arange(new) + 0.5) * old / new - 0.5
    taps = np.floor(centres).astype(int)[:, None] + np.arange(-1, 3)
    gaps = np.abs(taps - centres[:, None])
    near = (_CUBIC + 2) * gaps**3 - (_CUBIC + 3) * gaps**2 + 1
    far = _CUBIC * (gaps**3 - 5 * gaps**2 + 8 * gaps - 4)
    matrix = np.zeros((new, old))
    np.add.at(
        matrix, (np.arange(new)[:, None], taps.clip(0, old - 1)), np.where(gaps <= 1, near, far)
    )
    return matrix
