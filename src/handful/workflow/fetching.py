"""The catalogue's datasets, outside the workflow."""

import tempfile
from os import PathLike
from pathlib import Path

from handful.datasets.dataset import Dataset
from handful.datasets.download import fetch
from handful.workflow.catalogue import Catalogue
from handful.workflow.jobs.reading import read_source


def load_dataset(name: str, folder: str | PathLike[str] | None = None) -> Dataset:
    """Read a dataset of the catalogue, from `HANDFUL_DATA_MIRROR` or its URLs.

    Its files are kept under `folder`, if that is given, and are not fetched again.
    """
    catalogue = Catalogue()
    source = catalogue.source(name)
    with tempfile.TemporaryDirectory() as scratch:
        place = Path(folder or scratch, origin := catalogue.origin(name))
        for file in source.files:
            fetch(origin, file.name, file.checksum, file.urls, place)
        paths = [file.name for file in source.files]
        return read_source(folder=place, paths=paths, **source.reading)
