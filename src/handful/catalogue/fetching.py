"""The catalogue's datasets, outside the workflow."""

import tempfile
from dataclasses import replace
from os import PathLike
from pathlib import Path

from handful.catalogue.lookup import Catalogue
from handful.catalogue.sources import read_source
from handful.datasets.dataset import Dataset
from handful.datasets.download import fetch


def load_dataset(name: str, folder: str | PathLike[str] | None = None) -> Dataset:
    """Read a dataset of the catalogue, from `HANDFUL_DATA_MIRROR` or its URLs.

    Parameters
    ----------
    name : str
        An entry of the catalogue, such as "usps". "digits" needs no network.
    folder : path or None
        Keep the files under this folder, so that they are not fetched again.

    Examples
    --------
    >>> handful.load_dataset("digits").samples.shape
    (1797, 8, 8)
    """
    catalogue = Catalogue()
    source = catalogue.source(name)
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(folder or scratch, origin := catalogue.origin(name))
        for file in source.files:
            fetch(origin, file.name, file.checksum, file.urls, files)
        paths = [file.name for file in source.files]
        dataset = read_source(folder=files, paths=paths, **source.reading)
    return dataset if folder else replace(dataset, sources=())
