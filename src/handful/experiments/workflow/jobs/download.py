"""Fetches a catalogue dataset's files."""

from pathlib import Path
from typing import Any

from handful.core.files import atomic_write
from handful.datasets.download import fetch


def download(output: Path, *, dataset: str, files: list[dict[str, Any]]) -> None:
    with atomic_write(output) as folder:
        for file in files:
            fetch(dataset, file["name"], file["checksum"], file["urls"], folder)
