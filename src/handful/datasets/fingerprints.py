"""Hashes that know a sample by its content. Sheets store them, so they must never change."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np

from handful.core.types import Array
from handful.datasets.dataset import Dataset


def hash_all(items: Iterable[bytes]) -> Array:
    return np.frombuffer(b"".join(blake2b(item, digest_size=8).digest() for item in items), "<u8")


def page_hash(content: bytes, page: int) -> int:
    """Hash a page of an image file. The first is known by the file alone."""
    return (int(hash_all([content])[0]) + page) % 2**64


def number_codes(values: Array) -> Array:
    """Keep what survives a spreadsheet: seven digits, and the whole part of a time or a serial."""
    wholes = np.where(np.abs(values) > 1e6, np.abs(values, dtype=float) % 2**32, 0).astype("<u4")
    with np.errstate(over="ignore"):
        digits = np.where(np.isnan(values), np.nan, values + 0.0).astype("<f4").view("<u4")
    return digits ^ wholes


def text_codes(values: Array) -> Array:
    distinct, inverse = np.unique(values, return_inverse=True)
    return hash_all(text.encode() for text in distinct.tolist()).astype("<u4")[inverse]


def hash_rows(codes: Array) -> Array:
    return hash_all(row.tobytes() for row in codes)


def fingerprints(dataset: Dataset) -> Array:
    """Spell each sample's hash with a letter first, so that no spreadsheet sees a number."""
    hashes, samples = dataset.contents, dataset.samples
    if hashes is None and len(dataset):
        blocks = np.array_split(samples, 1 + samples.size // 2**21)
        hashes = np.concatenate([hash_rows(number_codes(block)) for block in blocks])
    return np.array([f"h{value:016x}" for value in ([] if hashes is None else hashes)], dtype=str)
