"""Plans how datasets are fetched and read, and finds out what the readers returned.

Only a reading depends on the reader's code. All later keys start from a hash of its content, so
they are known once it exists, and an edit that leaves the content as it was refits nothing.
"""

from pathlib import Path

from handful.catalogue.entries import Source
from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError
from handful.datasets.readers.folders import content_digest
from handful.datasets.readers.formats import possible_readers
from handful.experiments.workflow.fingerprints import code_digest
from handful.experiments.workflow.hashing import digest
from handful.experiments.workflow.ledger import Job
from handful.experiments.workflow.worklists import Download, Reading, Summary, read_worklist

# Until a dataset has been read, this lets its jobs be planned, checked and shown.
UNREAD = Summary(
    file="unread", default_features="raw", target="classes", rows=0, classes=0, sources=[]
)
_READ = "handful.experiments.workflow.jobs.reading.read"


class Readings:
    """Each dataset's reading, by its name. `folder` holds the run's jobs."""

    def __init__(self, catalogue: Catalogue, folder: str) -> None:
        self._catalogue, self._folder = catalogue, folder
        self._readings: dict[str, Job] = {}
        self._downloads: dict[str, Job] = {}
        self.code: set[str] = set()

    @property
    def jobs(self) -> list[Job]:
        return [*self._downloads.values(), *self._readings.values()]

    def job(self, name: str) -> Job:
        if name not in self._readings:
            reading = self._reading(name)
            is_done = _summary(reading["summary"]) is not UNREAD
            self._readings[name] = Job(f"{self._folder}/datasets/{name}/read", reading, is_done)
        return self._readings[name]

    def summary(self, name: str) -> Summary:
        return _summary(self.job(name).worklist["summary"])

    def _reading(self, name: str) -> Reading:
        source = self._catalogue.source(name)
        needs = paths = [path for path in (source.path, source.test) if path]
        for path in paths:
            if not Path(path).exists():
                raise InputError(f"datasets.{name}: {path} does not exist.")
        content, folder = [content_digest(Path(path)) for path in paths], "."
        if source.files and not paths:
            download = self._download(self._catalogue.origin(name), source)
            paths, needs = [file.name for file in source.files], [download.flag]
            folder = download.worklist["folder"]
        code = [_READ, source.reader]
        if source.reader == Source().reader:
            if not paths:
                raise InputError(f"datasets.{name} needs `path`, `files` or `reader`.")
            format = source.options.get("format")
            code += [reader for path in paths for reader in possible_readers(Path(path), format)]
        self.code.update(code)
        arguments = source.reading | {"paths": paths, "folder": folder}
        summary = f"data/readings/{name}-{digest([arguments, content, code_digest(code)])}.json"
        return Reading(dataset=name, source=arguments, summary=summary, needs=needs)

    def _download(self, origin: str, source: Source) -> Job:
        # Its checksums settle its content, whatever code fetches it.
        folder = f"data/raw/{origin}-{digest([file.checksum for file in source.files])}"
        files = [file.model_dump() for file in source.files]
        job = Job(
            f"{self._folder}/datasets/{origin}/download",
            Download(dataset=origin, files=files, folder=folder),
            is_done=all(Path(folder, file.name).exists() for file in source.files),
        )
        return self._downloads.setdefault(origin, job)


def _summary(path: str) -> Summary:
    summary = read_worklist(path) if Path(path).exists() else None
    return summary if summary and Path(summary["file"]).exists() else UNREAD
