"""What `select` needs when the model, or a part of the method, is a network."""

from dataclasses import replace
from typing import Any

from handful.catalogue.models import is_network
from handful.core.errors import InputError
from handful.core.progress import logger
from handful.curation.describing import Described, describe
from handful.datasets.dataset import Dataset
from handful.methods.selection.tailored.selector import TailoredSelector


def check_for_network(
    target: Any, wrapper: Any, features: str | None, model: str | None, within: float | None
) -> None:
    """Refuse other features than the pixels, and what would train the `target` model for hours."""
    if model or features not in (None, "auto", "network_pixels"):
        raise InputError("A network learns from the pixels. Leave out `features` and `model`.")
    if not is_network(target):
        return
    if within is not None:
        raise InputError(
            "`within` would train the network dozens of times. Use `per_class`, `count` or `share`."
        )
    if wrapper and not isinstance(wrapper, TailoredSelector):
        raise InputError(
            f"{type(wrapper).__name__} would train the network dozens of times. Leave out `method`."
        )


def as_network_input(dataset: Dataset, network: Any, seed: int) -> Described:
    """Bring the images to the network's size, and note that."""
    if not dataset.is_images or dataset.target == "number" or not dataset.can_be_predicted:
        raise InputError(
            "A network needs images in two classes or more: files, or an array of shape "
            "(n, height, width) or (n, height, width, 3)."
        )
    shape = getattr(network, "image_shape", None)
    described = describe(dataset, "network_pixels", None, seed, shape=shape and shape[:2])
    height, width = described.extraction.steps[0].shape_for(dataset.samples)
    logger.info("  %s", note := f"The network sees the images at {height} × {width} pixels.")
    noted = replace(described.dataset, notes=(*described.dataset.notes, note))
    return replace(described, dataset=noted)
