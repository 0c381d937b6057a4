"""Plans how datasets are fetched and read, and finds out what the readers returned.

Only a reading depends on the reader's code. All later keys start from a hash of its content, so
they are known once it exists, and an edit that leaves the content as it was refits nothing.
"""

import shutil
from dataclasses import dataclass
from pathlib import Path

from handful.catalogue.entries import Source
from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError
from handful.core.files import atomic_write
from handful.datasets.readers.folders import content_digest
from handful.datasets.readers.formats import possible_readers
from handful.experiments.workflow.graph import Graph
from handful.experiments.workflow.storage import load_result


@dataclass(frozen=True)
class Reading:
    """Until it is done, stand-ins let the rest of the configuration be planned and checked."""

    path: str
    is_done: bool = False
    dataset: str = "unread"
    default_features: str = "raw"
    target: str = "classes"


class Readings:
    """Each dataset's reading, by its name."""

    def __init__(self, catalogue: Catalogue, graph: Graph) -> None:
        self._catalogue, self._graph = catalogue, graph
        self._known: dict[str, Reading] = {}

    def __getitem__(self, name: str) -> Reading:
        if name not in self._known:
            self._known[name] = self._look_at(name, self._add_jobs(name))
        return self._known[name]

    def update(self) -> bool:
        """Take in the readings that have appeared, and say whether there were any."""
        before = self._known
        self._known = {n: r if r.is_done else self._look_at(n, r.path) for n, r in before.items()}
        return self._known != before

    def _look_at(self, name: str, path: str) -> Reading:
        if not Path(path).exists():
            return Reading(path)
        about = load_result(path).about
        dataset = f"data/datasets/{name}-{about['digest']}.npz"
        if not Path(dataset).exists():
            _link(Path(path), Path(dataset))
        return Reading(path, True, dataset, about["default_features"], about["target"])

    def _add_jobs(self, name: str) -> str:
        source, inputs = self._catalogue.source(name), {}
        paths = [path for path in (source.path, source.test) if path]
        for path in paths:
            if not Path(path).exists():
                raise InputError(f"datasets.{name}: {path} does not exist.")
        if source.files and not paths:
            origin = self._catalogue.origin(name)
            files = {"dataset": origin, "files": [file.model_dump() for file in source.files]}
            inputs["folder"] = self._graph.store("download", origin, {}, files)
            paths = [file.name for file in source.files]
        code = [source.reader]
        if source.reader == Source().reader:
            if not paths:
                raise InputError(f"datasets.{name} needs `path`, `files` or `reader`.")
            format = source.options.get("format")
            code += [reader for path in paths for reader in possible_readers(Path(path), format)]
        content = None if inputs else [content_digest(Path(path)) for path in paths]
        arguments = source.reading | {"paths": paths}
        return self._graph.store("read", name, inputs, arguments, code, content)


def _link(reading: Path, dataset: Path) -> None:
    """Give a reading a second name.

    No rule does this: it would run again after every reading, and Snakemake would then either
    rerun all that follows or, behind `ancient`, overlook what is missing there.
    """
    with atomic_write(dataset) as draft:
        try:
            draft.hardlink_to(reading)
        except OSError:  # Some file systems have no links.
            shutil.copyfile(reading, draft)
