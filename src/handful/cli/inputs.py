"""From a command's options to a dataset, its features and a selector."""

import re
import sys
from argparse import Namespace
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image

import handful
from handful.core.errors import InputError, unknown
from handful.core.types import Array
from handful.datasets.dataset import Dataset
from handful.datasets.features.extraction import Extraction
from handful.datasets.readers.any import format_of, read
from handful.datasets.readers.tables import TABLES
from handful.workflow.catalogue import Catalogue
from handful.workflow.loading import build

_EMBEDDING_SIZE = 224
_EMBEDDING_WIDTH = 60
_NOTES_SHOWN = 10
# Compression makes a still picture flicker: by a few grey levels, in squares four pixels wide.
_STILL, _GRAIN = 10, 4
_CATALOGUE = Catalogue()


def progress(message: str) -> None:
    print(f"{message} ...", file=sys.stderr, flush=True)


def reader_options(options: Namespace) -> dict[str, Any]:
    given = {name: getattr(options, name, None) for name in ("label", "group", "ignore", "keep")}
    given["header"] = {"yes": True, "no": False}.get(options.header)
    if options.command == "annotate" and options.input.is_file():
        given["expect_label"] = False if format_of(options.input) in TABLES else None
    wants_detail = options.model or options.features == "embeddings"
    if wants_detail and options.input.exists() and format_of(options.input) in ("images", "video"):
        given["size"] = _EMBEDDING_SIZE
    return {name: value for name, value in given.items() if value is not None}


def load_input(options: Namespace) -> Dataset:
    progress(f"Reading {options.input}")
    dataset = read(options.input, getattr(options, "test", None), **reader_options(options))
    for note in dataset.notes[:_NOTES_SHOWN]:
        print(f"  {note}", file=sys.stderr)
    return dataset if dataset.times is None else replace(dataset, samples=_stilled(dataset.samples))


def _stilled(frames: Array) -> Array:
    """Make the frames of a still picture identical, as they were before compression."""
    held: Array | float = np.inf
    for place, frame in enumerate(frames):
        coarse = np.asarray(Image.fromarray(frame).reduce(_GRAIN), dtype=np.int16)
        if np.abs(coarse - held).max() < _STILL:
            frames[place] = frames[place - 1]
        else:
            held = coarse
    return frames


def look_alikes(labels: Array) -> list[str]:
    """Return a line on any labels that differ only in capitals or a final full stop."""
    folded = {name: name.casefold().rstrip(".") for name in np.unique(labels).tolist()}
    counts = Counter(folded.values())
    alike = [repr(name) for name, key in folded.items() if counts[key] > 1]
    return [f"These count as different classes: {', '.join(alike)}."] if alike else []


def extraction_for(options: Namespace, dataset: Dataset) -> tuple[str, Extraction]:
    """Name and build the features that were asked for, or that suit the input."""
    if options.model and options.features not in (None, "embeddings"):
        raise InputError("--model only goes with --features embeddings.")
    if dataset.is_images:
        usual = "pixels" if dataset.times is None else "raw_pixels"
    else:  # The columns of an embedding share one scale already.
        is_array = all(re.fullmatch(r".+\[\d+\]", name) for name in dataset.columns)
        is_embedding = is_array and dataset.samples.shape[1] > _EMBEDDING_WIDTH
        usual = "raw" if is_embedding else "standardised"
    name = "embeddings" if options.model else options.features or usual
    steps = [build(step, options.seed) for step in _CATALOGUE.feature_steps(name)]
    if options.model:
        steps[0].set_params(model=options.model)
    return name, Extraction(steps, dataset.is_images)


def selector_named(name: str, seed: int) -> Any:
    """Build a selector from its name in the catalogue, its class's name or its import path."""
    if ":" in name or "." in name:
        try:
            selector = build({"import": name, "params": {}}, seed)
        except Exception as error:  # Importing a user's file can raise anything.
            raise InputError(f"--method {name} cannot be loaded: {error}") from error
        return selector
    modules = handful.DEFINING_MODULES
    entries: dict[str, str] = {}
    for entry in _CATALOGUE.method_names():
        public = str(_CATALOGUE.method(entry).import_path).removeprefix("handful.")
        if modules.get(public, "").startswith("handful.selection."):
            entries.setdefault(public.casefold(), entry)
            entries[entry] = entry
    key = name.casefold().replace("-", "_")
    if key not in entries and key.replace("_", "") not in entries:
        raise unknown("selector", name, entries.values())
    (variant,) = _CATALOGUE.variants(entries.get(key) or entries[key.replace("_", "")])
    return build(variant.candidates[0]["spec"], seed)
