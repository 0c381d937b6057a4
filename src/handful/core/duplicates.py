"""Finding identical rows."""

import numpy as np

from handful.core.blocks import row_blocks
from handful.core.types import Array, Floats, Indices, Mask


def first_copies(X: Floats) -> Indices:
    """Return, for each row, the index of the first row that equals it."""
    # Equal rows have equal sums of their mixed bits, so only a repeated sum needs a closer look.
    mixers = np.random.RandomState(0).randint(2**63, size=X.shape[1], dtype=np.uint64) | 1
    sums = np.empty(len(X), dtype=np.uint64)
    for block in row_blocks(*X.shape, entries=2**16):
        bits = _bits(X[block])
        sums[block] = (bits ^ bits >> 32) @ mixers
    _, index, counts = np.unique(sums, return_inverse=True, return_counts=True)
    originals, doubtful = np.arange(len(X)), np.flatnonzero(counts[index] > 1)
    rows = _bits(X[doubtful]).view(np.dtype((np.void, 8 * X.shape[1]))).ravel()
    _, first, inverse = np.unique(rows, return_index=True, return_inverse=True)
    originals[doubtful] = doubtful[first[inverse]]
    return originals


def _bits(X: Floats) -> Array:
    # Adding zero turns -0.0 into 0.0, so that equal values have equal bits.
    return np.add(X, 0.0, dtype=np.float64, order="C").view(np.uint64)


def distinct_rows(X: Floats) -> tuple[Indices, Indices]:
    """Return the first index of each distinct row, ascending, and its number of copies."""
    return np.unique(first_copies(X), return_counts=True)


def repeats_training(train: Array, test: Array) -> Mask:
    """Mark the test samples that equal a training sample: any method gets those for free."""
    both = np.concatenate([train, test])
    return first_copies(both.reshape(len(both), -1))[len(train) :] < len(train)
