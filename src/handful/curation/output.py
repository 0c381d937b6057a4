"""An output folder in which nothing that Handful did not write is overwritten or removed."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from handful.core.errors import InputError
from handful.core.files import write_text
from handful.datasets.readers.folders import content_digest


class OutputFolder:
    """Knows a command's own files by a list of their hashes, so an edited one is the user's."""

    def __init__(self, path: Path, command: str, source: Path | None, names: Iterable[str]) -> None:
        """Refuse at once, before any work, if one of `names` is taken."""
        self.path, self._list = path, path / f".handful-{command}.json"
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file, not a folder.")
        if source and source.is_dir() and path.resolve().is_relative_to(source.resolve()):
            raise InputError(f"{path} lies inside the input, where it would be read as data.")
        try:
            self._written = dict(json.loads(self._list.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            self._written = {}
        self._source = source and source.resolve()
        self._require_free(names)

    @contextmanager
    def replacing(self) -> Iterator[Path]:
        """Yield an empty folder to fill. Its files then replace those of the last run."""
        self.path.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=self.path) as scratch:
            yield (draft := Path(scratch))
            files = {f.relative_to(draft).as_posix(): f for f in draft.rglob("*") if f.is_file()}
            self._require_free(files)
            for name in filter(self._is_ours, self._written.keys() - files.keys()):
                (self.path / name).unlink()
                for parent in Path(name).parents[:-1]:
                    with suppress(OSError):  # Only an empty folder goes.
                        (self.path / parent).rmdir()
            hashes = {name: content_digest(file) for name, file in files.items()}
            # Until all are moved, a file is ours with either its old content or its new.
            old = {name: content_digest(self.path / name) for name in filter(self._is_ours, files)}
            either = {name: f"{new} {old.get(name, '')}" for name, new in hashes.items()}
            write_text(self._list, json.dumps(either))
            for name, file in files.items():
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                file.replace(self.path / name)
            write_text(self._list, json.dumps(hashes, indent=1))

    def _is_inside(self, name: str) -> bool:
        return (self.path / name).resolve() == self.path.resolve() / name

    def _is_ours(self, name: str) -> bool:
        file = self.path / name
        is_plain = self._is_inside(name) and file.is_file() and not Path(name).is_absolute()
        is_input = self._source and file.resolve().is_relative_to(self._source)
        return is_plain and not is_input and content_digest(file) in str(self._written.get(name))

    def _require_free(self, names: Iterable[str]) -> None:
        for name in names:
            if not self._is_inside(name) or (
                (self.path / name).exists() and not self._is_ours(name)
            ):
                raise InputError(
                    f"{self.path / name} is in the way, and is not as Handful left it. "
                    "Move it, or choose another folder."
                )
