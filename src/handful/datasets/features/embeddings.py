"""Features from a pretrained network, for images and for text."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from PIL import Image

from handful.core.errors import InputError
from handful.core.types import Array
from handful.datasets.dataset import Dataset, as_fractions
from handful.datasets.features.columns import beside_columns
from handful.datasets.features.pixels import ImageStep
from handful.datasets.networks.cache import embedded
from handful.datasets.networks.hub import PHOTOGRAPHS, UnreachableError
from handful.datasets.networks.language import TextModel, suited_text_model
from handful.datasets.networks.vision import VisionModel
from handful.datasets.readers.originals import originals

_IMAGE_BATCH = 16
_TEXT_BATCH = 1024


class Embeddings(ImageStep):
    """A pretrained model's vector for each image or text, at unit length.

    Each is cached by its content and the model's weights, under the user's cache folder or in
    `HANDFUL_CACHE`.

    Parameters
    ----------
    model : str or None
        A name on huggingface.co, or a folder, with safetensors weights. By default, one that suits
        the data.
    """

    def __init__(self, model: str | None = None) -> None:
        self.model = model

    def prepare(self, dataset: Dataset) -> tuple[Array, list[Any]]:
        if not (dataset.is_images or dataset.texts.size):
            raise InputError("Embeddings need images or text. Name a column of text with `text`.")
        try:
            if dataset.is_images:
                return self._of_images(dataset), []
            blocks = self._of_texts(dataset.texts)
        except UnreachableError as error:
            offline = "pixels" if dataset.is_images else "tfidf"
            raise InputError(f'{error} `features="{offline}"` needs no download.') from error
        widths = [block.shape[1] for block in blocks]
        rows = np.hstack([dataset.samples, *blocks] if dataset.samples.size else blocks)
        return rows, beside_columns(dataset, widths)

    def _transform(self, images: Array) -> Array:
        return self.prepare(Dataset.of(images))[0]

    def _of_images(self, dataset: Dataset) -> Array:
        self.model_ = self.model or PHOTOGRAPHS
        model, samples = VisionModel(self.model_), dataset.samples
        fetch: Any
        if dataset.sources and dataset.contents is not None:
            form, fetch = dataset.window, partial(originals, dataset)
            contents: Any = (content.tobytes() for content in dataset.contents)
        else:
            form, fetch = (samples.shape[1:], samples.dtype), partial(_pictures, samples)  # type: ignore[assignment]
            contents = (sample.tobytes() for sample in samples)
        identity = f"{model.identity} {form}"
        return embedded(identity, contents, fetch, lambda some: model.embed(some), _IMAGE_BATCH)

    def _of_texts(self, texts: Array) -> list[Array]:
        self.model_ = self.model or suited_text_model(texts.ravel().tolist())
        model, flat = TextModel(self.model_), texts.T.ravel()

        def fetch(rows: list[int]) -> Iterator[tuple[int, str]]:
            return ((row, flat[row]) for row in sorted(rows, key=lambda row: len(flat[row])))

        contents = (text.encode(errors="replace") for text in flat)
        vectors = embedded(model.identity, contents, fetch, model.embed, _TEXT_BATCH)
        return np.split(vectors, texts.shape[1])


def _pictures(samples: Array, rows: list[int]) -> Iterator[tuple[int, Image.Image]]:
    for row in rows:
        pixels = np.round(255 * as_fractions(samples[row])).astype(np.uint8)
        yield row, Image.fromarray(pixels).convert("RGB")
