"""Short hashes of plain values: the keys of results, and seeds."""

import hashlib
import json
from typing import Any


def digest(value: Any) -> str:
    """Return a short hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def derive_seed(*identity: Any) -> int:
    """Return a seed that depends on nothing but its arguments."""
    return int(digest(identity), 16) % 2**31
