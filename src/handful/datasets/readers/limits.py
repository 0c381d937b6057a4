"""The largest inputs that the readers accept. docs/files.md lists them."""

from handful.core.errors import InputError
from handful.core.memory import require_memory

MAX_IMAGE_PIXELS = 120_000_000
MAX_IMAGE_BYTES = 200_000_000
MAX_ARCHIVE_BYTES = 50_000_000_000
MAX_ARCHIVE_RATIO = 200
MAX_FILES = 2_000_000

# Features, splits and selectors each hold a float64 copy.
BYTES_PER_VALUE = 24
# Parsed text takes several times its size on disk.
BYTES_PER_TEXT_BYTE = 10


def require_room(n_bytes: float, name: str) -> None:
    """Refuse an input that would take more than the memory limit once it is read."""
    require_memory(n_bytes, f"Reading {name}", "Use a part of it, or a machine with more memory.")


def require_at_most(value: int, limit: int, name: str, unit: str) -> None:
    """Refuse an input past a fixed limit."""
    if value > limit:
        raise InputError(f"{name} has {value:,} {unit}, past the limit of {limit:,}.")
