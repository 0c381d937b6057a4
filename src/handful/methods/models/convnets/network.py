"""One network in PyTorch: its making, its training and its outputs.

On a processor, a batch is cut into chunks for the threads, and their gradients are added in order.
No layer mixes images, so that is the batch's gradient, and the same on any number of threads.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial, reduce
from itertools import chain, count, islice
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from handful.core.progress import tracked
from handful.core.threads import in_parallel, single_threaded
from handful.core.types import Array, Floats, Indices
from handful.methods.models.convnets.augmentation import augmented
from handful.methods.models.convnets.recipes import RECIPES, dropout_generator

_GPU_CHUNK = 512


class Network:
    """Takes rows of pixels of a `shape` (height, width, channels), and standardises them."""

    def __init__(
        self,
        architecture: str,
        shape: tuple[int, int, int],
        moments: tuple[Array, Array],
        n_classes: int,
        device: str | None,
        seed: int,
    ) -> None:
        self._architecture, self._shape, self._moments = architecture, shape, moments
        self._wanted, self._seed = device, seed
        height, width, channels = shape
        with _seeded(seed):
            body = RECIPES[architecture].body(channels, height, width).eval()
            n_features = body(torch.zeros(1, channels, height, width)).shape[1]
            self.layers: Any = nn.Sequential(body, nn.Linear(n_features, n_classes)).eval()

    def train(self, X: Floats, y: Indices, n_steps: int, batch_size: int, augment: bool) -> None:
        """Take so many steps, through shuffled epochs."""
        recipe = RECIPES[self._architecture]
        with self._running() as (device, chunk), _seeded(self._seed + 1):
            weights, targets = list(self.layers.train().parameters()), torch.tensor(y)
            optimiser, halfway = recipe.optimiser(weights), [(n_steps + 1) // 2]
            schedule = torch.optim.lr_scheduler.MultiStepLR(optimiser, halfway, recipe.late_rate)
            batches = chain.from_iterable(torch.randperm(len(y)).split(batch_size) for _ in count())
            for rows in tracked(islice(batches, n_steps), "Training", n_steps):
                images, labels = self._images(X[rows.numpy()]), targets[rows].to(device)
                parts = (augmented(images) if augment else images).to(device).split(chunk)
                seeds = torch.randint(2**62, (len(parts),)).tolist()
                work = list(zip(parts, labels.split(chunk), seeds, strict=True))
                found = in_parallel(partial(self._gradients, len(rows)), work)
                for weight, shares in zip(weights, zip(*found, strict=True), strict=True):
                    weight.grad = reduce(Tensor.add_, shares, torch.zeros_like(weight))
                optimiser.step()
                schedule.step()
            optimiser.zero_grad()

    def scores(self, X: Floats) -> Array:
        """Return the last layer's outputs."""
        return self._outputs(self.layers, X)

    def features(self, X: Floats) -> Array:
        """Return what the last layer is given."""
        return self._outputs(self.layers[0], X)

    def maps(self, X: Floats) -> Array:
        """Return the last convolutional block's outputs, as rows."""
        body = list(self.layers[0].children())
        end = next(i for i, layer in enumerate(body) if isinstance(layer, nn.Flatten))
        return self._outputs(nn.Sequential(*body[: end + 1]), X)

    def _gradients(self, batch_size: int, work: tuple[Tensor, Tensor, int]) -> tuple[Tensor, ...]:
        images, labels, seed = work
        dropout_generator.set(torch.Generator(images.device).manual_seed(seed))
        loss = nn.functional.cross_entropy(self.layers(images), labels, reduction="sum")
        return torch.autograd.grad(loss / batch_size, list(self.layers.parameters()))

    def _outputs(self, layers: nn.Module, X: Floats) -> Array:
        with self._running() as (device, chunk):

            @torch.no_grad()
            def run(start: int) -> Array:
                return layers(self._images(X[start : start + chunk]).to(device)).cpu().numpy()

            return np.concatenate(in_parallel(run, range(0, len(X), chunk), "Running the network"))

    def _images(self, rows: Array) -> Tensor:
        mean, std = self._moments
        pixels = ((np.reshape(rows, (-1, *self._shape)) - mean) / std).astype(np.float32)
        images = torch.from_numpy(pixels).permute(0, 3, 1, 2)
        # With one channel, `contiguous` would find either layout already there.
        return images.clone(memory_format=RECIPES[self._architecture].layout)

    @contextmanager
    def _running(self) -> Iterator[tuple[torch.device, int]]:
        """Between uses the weights rest in main memory, so that they can be stored and sent."""
        found = self._wanted or torch.accelerator.current_accelerator(check_available=True)
        device, recipe = torch.device(found or "cpu"), RECIPES[self._architecture]
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        self.layers.to(device, memory_format=recipe.layout)
        try:
            with nullcontext() if device.type == "cpu" else single_threaded():
                yield device, recipe.chunk if device.type == "cpu" else _GPU_CHUNK
        finally:
            self.layers.to("cpu").eval()
            torch.set_num_threads(threads)


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Leave the caller's own draws as they were."""
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield
