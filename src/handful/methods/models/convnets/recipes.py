"""The published networks, and how each is trained."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import NamedTuple

import torch
from torch import Tensor, nn

# Each chunk of a batch has its own, so that its draws do not depend on which thread runs it.
dropout_generator = ContextVar[torch.Generator]("dropout_generator")


class Recipe(NamedTuple):
    """`body` makes every layer but the last, for so many channels and images of that size.

    `late_rate` multiplies the learning rate in the second half of training. On a processor,
    `chunk` images at a time stay in the cache, and `layout` is the faster order of their axes.
    """

    body: Callable[[int, int, int], nn.Sequential]
    optimiser: Callable[[Iterable[Tensor]], torch.optim.Optimizer]
    late_rate: float
    chunk: int
    layout: torch.memory_format


class HalfDropout(nn.Module):
    """`nn.Dropout(0.5)`, whose draws take a third of a processor's time. Here one gives eight."""

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        generator = dropout_generator.get()
        if values.device.type != "cpu":
            return values * 2 * torch.empty_like(values).bernoulli_(0.5, generator=generator)
        words = torch.empty(-(-values.numel() // 8), dtype=torch.int64)
        factors = words.random_(generator=generator).view(torch.uint8) & 2
        return values * factors.as_strided(values.shape, values.stride()).to(values.dtype)


def _standard(channels: int, height: int, width: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs in (channels, 128, 128):
        layers += [
            nn.Conv2d(inputs, 128, 3, padding=3 if inputs == 1 else 1),
            nn.GroupNorm(128, 128),  # Affine instance normalisation.
            nn.ReLU(inplace=True),
            nn.AvgPool2d(2),
        ]
    return nn.Sequential(*layers, nn.Flatten())


def _small(channels: int, height: int, width: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs in ((channels, 32), (32, 64)):
        # ReLU and the maximum commute, and this order has a quarter of the values to rectify.
        layers += [nn.Conv2d(inputs, outputs, 5), HalfDropout(), nn.MaxPool2d(2), nn.ReLU()]
        height, width = (height - 4) // 2, (width - 4) // 2
    dense = nn.Linear(64 * height * width, 128)
    return nn.Sequential(*layers, nn.Flatten(), dense, HalfDropout(), nn.ReLU())


RECIPES = {
    "standard": Recipe(
        _standard,
        lambda weights: torch.optim.SGD(weights, lr=0.01, momentum=0.9, weight_decay=5e-4),
        late_rate=0.1,
        chunk=10,
        layout=torch.contiguous_format,
    ),
    "small": Recipe(
        _small,
        lambda weights: torch.optim.Adam(weights, lr=5e-4, fused=True),
        late_rate=1,
        chunk=32,
        layout=torch.channels_last,
    ),
}
