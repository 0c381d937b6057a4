"""From a dataset to its features and its copies."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from handful.catalogue.loading import build
from handful.catalogue.lookup import Catalogue
from handful.core.blocks import LARGE, as_floats
from handful.core.progress import logger, progress
from handful.core.types import Array
from handful.datasets.dataset import Dataset
from handful.datasets.features.defaults import default_features
from handful.datasets.features.extraction import Extraction
from handful.evaluation.copies import copies_in
from handful.methods.quality.copies import Copies


@dataclass(frozen=True)
class Described:
    """A dataset with notes on its features, and those as `rows` before any fitted step."""

    dataset: Dataset
    name: str
    extraction: Extraction
    rows: Array

    @cached_property
    def copies(self) -> Copies:
        progress("Looking for copies")
        return copies_in(self.dataset, self.rows if self.name == "embeddings" else None)


def describe(
    dataset: Dataset, features: str | None, model: str | None, seed: int, **settings: Any
) -> Described:
    """Compute the features that were asked for, or that suit. `settings` go to the first step."""
    default = default_features(dataset)
    name = "embeddings" if model else default if features in (None, "auto") else str(features)
    steps = [build(step, seed) for step in Catalogue().feature_steps(name, default)]
    steps[0].set_params(**settings, **({"model": str(model)} if model else {}))
    progress(f"Computing features ({name}) of {len(dataset):,} samples")
    extraction, notes = Extraction(steps), []
    rows = extraction.transform(dataset)
    rows = as_floats(rows) if rows.size >= LARGE else rows
    if name == "embeddings":
        notes.append(f"The embeddings are those of {steps[0].model_}.")
    elif dataset.texts.size and name != "tfidf":
        notes.append('These features leave the text out. `features="tfidf"` would use it.')
    for note in notes:
        logger.info("  %s", note)
    return Described(replace(dataset, notes=(*dataset.notes, *notes)), name, extraction, rows)
