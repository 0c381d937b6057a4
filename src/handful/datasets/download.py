"""Fetches a dataset's files, from a local mirror or the network, and verifies them."""

import hashlib
import os
import shutil
import zipfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import urldefrag

import requests
import tenacity

from handful.core.errors import InputError
from handful.core.files import atomic_write

MIRROR_VARIABLE = "HANDFUL_DATA_MIRROR"
_ATTEMPTS = 4
_LONGEST_WAIT = 60
_PASSING = (408, 429, 500, 502, 503, 504)


class _ChecksumError(Exception):
    pass


def fetch(dataset: str, name: str, checksum: str, urls: Sequence[str], folder: Path) -> Path:
    """Put a verified copy of a file in `folder`. `checksum` reads like "sha256:9f86...".

    A URL that ends in "#member" names a file inside a zip archive.
    """
    target = folder / name
    if target.is_file() and _has_checksum(target, checksum):
        return target
    mirror = os.environ.get(MIRROR_VARIABLE)
    mirrored = Path(mirror or f"${MIRROR_VARIABLE}", dataset, name)
    advice = (
        f"Put a copy of {' or '.join(urls) or 'it'} at {mirrored}"
        f"{'' if mirror else f', with {MIRROR_VARIABLE} set to a folder of your choice'}."
    )
    if mirror and mirrored.is_file():
        try:
            return _verified(partial(shutil.copyfile, mirrored), checksum, target)
        except _ChecksumError:
            message = f"The mirror's {name} does not have the checksum {checksum}. {advice}"
            raise InputError(message) from None

    failures = []
    for url in urls:
        try:
            return _verified(partial(_download, url), checksum, target)
        except _ChecksumError:
            failures.append(f"{url} does not have the checksum {checksum}")
        except (requests.RequestException, zipfile.BadZipFile, KeyError) as error:
            failures.append(f"{url} could not be fetched ({_cause(error)})")
    raise InputError(f"No copy of {name}: {'; '.join(failures) or 'it has no URL'}. {advice}")


def _verified(write: Callable[[Path], object], checksum: str, target: Path) -> Path:
    with atomic_write(target) as draft:
        write(draft)
        if not _has_checksum(draft, checksum):
            raise _ChecksumError
    return target


def _has_checksum(path: Path, checksum: str) -> bool:
    algorithm, _, expected = checksum.partition(":")
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest() == expected


def _cause(error: Exception) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"HTTP {error.response.status_code} {error.response.reason}"
    return type(error).__name__ if isinstance(error, requests.RequestException) else str(error)


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return error.response.status_code in _PASSING
    cut = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)
    return isinstance(error, cut)


def _patience(state: tenacity.RetryCallState) -> float:
    """Wait as long as the server asks, or twice as long each time."""
    response = getattr(state.outcome and state.outcome.exception(), "response", None)
    asked = "" if response is None else response.headers.get("Retry-After", "")
    return min(_LONGEST_WAIT, int(asked) if asked.isdecimal() else 2 ** (state.attempt_number - 1))


@tenacity.retry(
    retry=tenacity.retry_if_exception(_may_pass),
    wait=_patience,
    stop=tenacity.stop_after_attempt(_ATTEMPTS),
    reraise=True,
)
def _download(url: str, target: Path) -> None:
    address, member = urldefrag(url)
    saved = target.with_name(f"{target.name}.zip") if member else target
    with requests.get(address, stream=True, timeout=30) as response, saved.open("wb") as file:
        response.raise_for_status()
        file.writelines(response.iter_content(2**20))
    if member:
        with zipfile.ZipFile(saved) as archive, target.open("wb") as file:
            shutil.copyfileobj(archive.open(member), file)
