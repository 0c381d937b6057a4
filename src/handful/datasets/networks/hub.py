"""A model's files, from a folder or from huggingface.co. A model's own code is never fetched."""

import hashlib
import json
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from handful.core.errors import InputError
from handful.core.progress import logger, progress
from handful.core.types import Array

PHOTOGRAPHS = "facebook/dinov2-small"
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_REVISIONS = {
    PHOTOGRAPHS: "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    ENGLISH: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
_WEIGHTS = "model.safetensors"


class UnreachableError(InputError):
    """A model is not in the cache, and the hub does not answer."""


@dataclass(frozen=True)
class ModelFiles:
    name: str

    @property
    def revision(self) -> str | None:
        return _REVISIONS.get(self.name)

    def find(self, file: str) -> Path | None:
        """Return a file, downloading it once; or None if the model has no such file."""
        if (folder := Path(self.name).expanduser()).is_dir():
            return folder / file if (folder / file).is_file() else None
        import huggingface_hub as hub
        from huggingface_hub import errors

        try:
            cached = hub.try_to_load_from_cache(self.name, file, revision=self.revision)
            if cached is not None:
                return Path(cached) if isinstance(cached, str) else None
            if file == _WEIGHTS:
                progress(f"Downloading {self.name} from huggingface.co, once")
            path = hub.hf_hub_download(self.name, file, revision=self.revision, tqdm_class=_Bar)
            return Path(path)
        except Exception as error:  # The client passes on its transport's errors, of many kinds.
            if isinstance(error, errors.RepositoryNotFoundError | errors.HFValidationError):
                raise InputError(
                    f"`model` {self.name} is neither a folder nor an open model on huggingface.co."
                ) from error
            responses = (getattr(one, "response", None) for one in (error, error.__cause__))
            if any(getattr(response, "status_code", None) == 404 for response in responses):
                return None
            raise UnreachableError(
                f"{self.name} could not be downloaded from huggingface.co "
                f"({type(error).__name__}). Try again with a network, or give a folder with its "
                "files as `model`."
            ) from error

    def get(self, file: str) -> Path:
        if path := self.find(file):
            return path
        raise InputError(f"The model {self.name} has no {file}.")

    def settings(self, file: str) -> dict[str, Any]:
        """Return a JSON file's content; nothing if the model lacks it."""
        return json.loads(path.read_bytes()) if (path := self.find(file)) else {}

    def weights(self) -> dict[str, Array]:
        from safetensors.numpy import load_file

        stored = load_file(self.get(_WEIGHTS))
        return {name: array.astype("float32", copy=False) for name, array in stored.items()}

    def identity(self, *settings: Any) -> str:
        """Name the weights and whatever else shapes the vectors, for the cache."""
        config = self.get("config.json")
        if Path(self.name).expanduser().is_dir():
            versions = [_digest(file) for file in sorted(config.parent.glob("*.safetensors"))]
        else:
            versions = [self.name, config.parent.name]  # The hub's folder is named for its commit.
        return json.dumps([versions, _digest(config), *settings], sort_keys=True)


class _Bar(tqdm):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        options["disable"] = None if logger.isEnabledFor(logging.INFO) else True
        super().__init__(*arguments, **options | {"leave": False, "delay": 1})


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
