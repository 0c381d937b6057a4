"""Runs a model with `transformers`, on a GPU if there is one. Needs the `embeddings` extra."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from PIL import Image

from handful.core.errors import InputError
from handful.core.types import Array
from handful.datasets.networks.hub import ModelFiles


def has_gpu() -> bool:
    return all(map(find_spec, ("torch", "transformers"))) and _device() != "cpu"


def picture_embedder(files: ModelFiles) -> Callable[[Sequence[Image.Image]], Array]:
    network, has_pooler = _load(files)
    import torch
    from transformers import AutoImageProcessor

    with _running(files, "embed images"):
        processor = AutoImageProcessor.from_pretrained(files.name, **_pinned(files))

    def embed(pictures: Sequence[Image.Image]) -> Array:
        with _running(files, "embed images"), torch.inference_mode():
            inputs = processor(list(pictures), return_tensors="pt").to(network.device)
            # CLIP and SigLIP hold a text tower too.
            output = getattr(network, "get_image_features", network)(**inputs)
            if isinstance(output, torch.Tensor):
                vectors = output
            elif has_pooler and output.get("pooler_output") is not None:
                vectors = output.pooler_output
            else:
                states = output.last_hidden_state
                vectors = states[:, 0] if states.ndim == 3 else states.mean(dim=(2, 3))
            return vectors.flatten(1).cpu().numpy()

    return embed


def token_embedder(files: ModelFiles) -> Callable[[Array], Array]:
    network, _ = _load(files)
    import torch

    encoder = network.get_encoder() if network.config.is_encoder_decoder else network

    def embed(ids: Array) -> Array:
        with _running(files, "embed text"), torch.inference_mode():
            output = encoder(input_ids=torch.as_tensor(ids, device=network.device))
            return output.last_hidden_state.cpu().numpy()

    return embed


def _load(files: ModelFiles) -> tuple[Any, bool]:
    """Return the network, and whether its pooler was trained. No other weight may be missing."""
    try:
        import torch
        from transformers import AutoModel
        from transformers.utils import logging
    except ImportError:
        raise InputError(
            f"{files.name} needs PyTorch. Leave `model` out, or in Handful's folder run: "
            'pip install ".[embeddings]"'
        ) from None
    logging.disable_progress_bar()
    logging.set_verbosity_error()  # It would list the weights of the head, which is not used.
    with _running(files, "be loaded"):
        network, report = AutoModel.from_pretrained(
            files.name,
            use_safetensors=True,
            dtype=torch.float32,
            output_loading_info=True,
            **_pinned(files),
        )
    missing = sorted(report["missing_keys"])
    if needed := [name for name in missing if "pooler" not in name and "mask_token" not in name]:
        raise InputError(f"{files.name} lacks weights, such as {needed[0]}, so it would be random.")
    if hasattr(network.config, "mask_ratio"):  # A masked autoencoder drops patches at random.
        network.config.mask_ratio = 0.0
    return network.to(_device()).eval(), not any("pooler" in name for name in missing)


def _pinned(files: ModelFiles) -> dict[str, Any]:
    return {"revision": files.revision or "main", "trust_remote_code": False}


def _device() -> str:
    import torch

    return str(torch.accelerator.current_accelerator(check_available=True) or "cpu")


@contextmanager
def _running(files: ModelFiles, task: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each architecture fails in its own way.
        cause = " ".join(str(error).split())[:400] or type(error).__name__
        raise InputError(f"The model {files.name} cannot {task}: {cause}") from error
