"""Reads a dataset's files into the one form that later steps use."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np

from handful.catalogue.sources import read_source
from handful.core.types import Array
from handful.datasets.features.defaults import default_features
from handful.experiments.workflow.jobs.stored import laid_out
from handful.experiments.workflow.storage import save_result


def read(output: Path, **source: Any) -> None:
    """Store the dataset, with what the plan must learn from it."""
    dataset = read_source(**source)
    print(*dataset.notes, *dataset.skipped, sep="\n")
    record, arrays = laid_out(dataset)
    found = {"digest": _digest(record, arrays), "default_features": default_features(dataset)}
    save_result(output, source | found | {"target": dataset.target}, [(record, arrays)])


def _digest(record: dict[str, Any], arrays: dict[str, Array | None]) -> str:
    """Hash all that later steps use, which the wording of the notes is not."""
    facts = record | {"notes": None, "skipped": len(record["skipped"])}
    digest = hashlib.sha256(repr(facts).encode())
    for name, array in arrays.items():
        if array is not None:
            array = np.ascontiguousarray(array.tolist() if array.dtype.kind in "UO" else array)
            digest.update(f"{name} {array.dtype} {array.shape}".encode())
            digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:12]
