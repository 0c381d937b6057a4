"""The largest inputs that the readers accept. docs/inputs.md lists them."""

import math
from typing import Any

import numpy as np

from handful.core.errors import InputError
from handful.core.memory import require_memory

MAX_IMAGE_PIXELS = 120_000_000
MAX_IMAGE_BYTES = 200_000_000
MAX_ARCHIVE_BYTES = 50_000_000_000
MAX_ARCHIVE_RATIO = 200
MAX_FILES = 2_000_000

# Features, splits and selectors each hold a float64 copy.
BYTES_PER_VALUE = 24
_WORKING_BYTES = 10**9
# Parsed text takes several times its size on disk.
BYTES_PER_TEXT_BYTE = 10


def require_room(n_bytes: float, name: str) -> None:
    """Refuse an input that would take more than the memory limit once it is read."""
    require_memory(n_bytes, f"Reading {name}", "Use a part of it, or a machine with more memory.")


def require_room_for(shape: tuple[int, ...], dtype: Any) -> None:
    """Refuse an array by its header. Large matrices are worked on in blocks, and take less."""
    values = math.prod(shape)
    in_blocks = 2 * values * (4 if dtype == np.float32 else 8) + _WORKING_BYTES
    require_room(min(BYTES_PER_VALUE * values, in_blocks if len(shape) == 2 else math.inf), "it")


def require_at_most(value: int, limit: int, name: str, unit: str) -> None:
    """Refuse an input past a fixed limit."""
    if value > limit:
        raise InputError(f"{name} has {value:,} {unit}, past the limit of {limit:,}.")
