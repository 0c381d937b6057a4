"""Fetches a dataset's files, from a local mirror or the network, and verifies them."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import pooch

from handful.core.errors import InputError

MIRROR_VARIABLE = "HANDFUL_DATA_MIRROR"


def fetch(dataset: str, name: str, checksum: str, urls: Sequence[str], folder: Path) -> Path:
    """Put a verified copy of a file in `folder`. `checksum` reads like "sha256:9f86..."."""
    mirror = os.environ.get(MIRROR_VARIABLE)
    mirrored = Path(mirror or f"${MIRROR_VARIABLE}", dataset, name)
    advice = (
        f"Put a copy of {' or '.join(urls) or 'it'} at {mirrored}"
        f"{'' if mirror else f', with {MIRROR_VARIABLE} set to a folder of your choice'}."
    )
    if mirror and mirrored.is_file():
        try:
            return _retrieve(str(mirrored), name, checksum, folder, downloader=_copy)
        except ValueError as error:
            message = f"The mirror's {name} does not have the checksum {checksum}. {advice}"
            raise InputError(message) from error

    failures = []
    for url in urls:
        try:
            return _retrieve(url, name, checksum, folder, pooch.HTTPDownloader(timeout=30))
        except ValueError:
            failures.append(f"{url} does not have the checksum {checksum}")
        except OSError as error:
            failures.append(f"{url} could not be fetched ({type(error).__name__})")
    raise InputError(f"No copy of {name}: {'; '.join(failures) or 'it has no URL'}. {advice}")


def _retrieve(source: str, name: str, checksum: str, folder: Path, downloader: object) -> Path:
    """pooch writes to a temporary file, and renames it only if the checksum is right."""
    pooch.get_logger().setLevel("WARNING")  # It would call a copy from the mirror a download.
    return Path(pooch.retrieve(source, checksum, name, folder, downloader=downloader))


def _copy(source: str, target: str, _: object) -> None:
    shutil.copyfile(source, target)
