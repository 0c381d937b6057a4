"""Remembers each sample's embedding, so that a second run, or an interrupted one, is quick."""

import hashlib
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from handful.core.linear import unit_rows
from handful.core.progress import progress, progress_bar
from handful.core.types import Array

_TABLE = "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, value BLOB)"


def embedded(
    identity: str,
    contents: Iterable[bytes],
    fetch: Callable[[list[int]], Iterator[tuple[int, Any]]],
    embed: Callable[[list[Any]], Array],
    batch: int,
) -> Array:
    """Return a unit vector for each of the `contents`, by the model that `identity` names.

    `fetch` yields the samples at some indices, each with its index, in any order.
    """
    keys = [hashlib.sha256(identity.encode() + content).digest() for content in contents]
    with closing(_connect()) as cache:
        query, found = "SELECT value FROM vectors WHERE key = ?", {}
        with suppress(sqlite3.Error):
            found = {key: value for key in keys for (value,) in cache.execute(query, (key,))}
        missing = list({key: at for at, key in enumerate(keys) if key not in found}.values())
        if missing:
            progress(f"Embedding {len(missing):,} sample(s), which are then cached")
            samples = fetch(missing)
            with progress_bar("Embeddings", total=len(missing)) as bar:
                while some := dict(islice(samples, batch)):
                    vectors = zip(some, embed(list(some.values())), strict=True)
                    found |= (new := {keys[at]: vector.tobytes() for at, vector in vectors})
                    with suppress(sqlite3.Error), cache:  # A full disk only costs time.
                        cache.executemany("REPLACE INTO vectors VALUES (?, ?)", new.items())
                    bar.update(len(some))
    rows: Array = np.frombuffer(b"".join(found[key] for key in keys), np.float32)
    return unit_rows(rows.reshape(len(keys), -1))


def _connect() -> sqlite3.Connection:
    """Without a cache that can be used, everything is computed."""
    folder = Path(os.environ.get("HANDFUL_CACHE") or platformdirs.user_cache_dir("handful"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        cache = sqlite3.connect(folder / "embeddings.sqlite", timeout=120)
        cache.execute(_TABLE)
    except (OSError, sqlite3.Error):
        return sqlite3.connect(":memory:")
    return cache
