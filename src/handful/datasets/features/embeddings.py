"""Image features from a pretrained network. Needs the `embeddings` extra."""

import hashlib
import os
import sqlite3
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pooch

from handful.core.errors import InputError
from handful.core.linear import unit_rows
from handful.core.progress import progress_bar
from handful.core.types import Array
from handful.datasets.features.pixels import ImageStep

_BATCH = 16


class Embeddings(ImageStep):
    """A vision model's pooled output for each image, at unit length.

    Each image's embedding is cached by its content and the model's weights, under the user's
    cache folder or in `HANDFUL_CACHE`.

    Parameters
    ----------
    model : str
        A name on huggingface.co, or a folder, with safetensors weights that `transformers` loads.
    """

    def __init__(self, model: str = "facebook/dinov2-small") -> None:
        self.model = model

    def transform(self, X: Array) -> Array:
        with progress_bar("Embeddings", total=len(X)) as self._bar:
            return super().transform(X)

    def _transform(self, images: Array) -> Array:
        pictures = np.round(255 * images).astype(np.uint8)
        if pictures.ndim == 3:
            pictures = np.repeat(pictures[..., None], 3, axis=3)
        identity = f"{self._network[2]} {pictures.shape[1:]}".encode()
        keys = [hashlib.sha256(identity + picture.tobytes()).digest() for picture in pictures]
        folder = Path(os.environ.get("HANDFUL_CACHE") or pooch.os_cache("handful"))
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(folder / "embeddings.sqlite", timeout=120)) as cache:
            cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, value BLOB)")
            query = "SELECT value FROM vectors WHERE key = ?"
            found = {key: value for key in keys for (value,) in cache.execute(query, (key,))}
            missing = [index for index, key in enumerate(keys) if key not in found]
            self._bar.update(len(keys) - len(missing))
            for start in range(0, len(missing), _BATCH):
                batch = missing[start : start + _BATCH]
                vectors = zip(batch, self._embed(pictures[batch]), strict=True)
                found |= (new := {keys[index]: vector.tobytes() for index, vector in vectors})
                with cache:
                    cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", new.items())
                self._bar.update(len(batch))
        return unit_rows(np.stack([np.frombuffer(found[key], np.float32) for key in keys]))

    def _embed(self, pictures: Array) -> Array:
        import torch

        processor, network, _ = self._network
        inputs = processor(list(pictures), input_data_format="channels_last", return_tensors="pt")
        with torch.inference_mode():
            return network(**inputs).pooler_output.flatten(1).float().numpy()

    @cached_property
    def _network(self) -> tuple[Any, Any, str]:
        """The processor, the network, and a hash of both."""
        try:
            from transformers import AutoImageProcessor, AutoModel
            from transformers.utils import logging
        except ImportError:
            raise InputError('Embeddings need an extra: pip install ".[embeddings]"') from None
        logging.disable_progress_bar()
        try:
            processor = AutoImageProcessor.from_pretrained(self.model, trust_remote_code=False)
            network = AutoModel.from_pretrained(
                self.model, use_safetensors=True, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            raise InputError(f"The model {self.model!r} cannot be loaded: {error}") from error
        revision = hashlib.sha256(processor.to_json_string().encode())
        for weights in network.state_dict().values():
            revision.update(weights.float().numpy().tobytes())
        return processor, network.eval(), revision.hexdigest()
