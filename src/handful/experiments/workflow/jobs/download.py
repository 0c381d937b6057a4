"""Fetches a catalogue dataset's files."""

from pathlib import Path

from handful.datasets.download import fetch
from handful.experiments.workflow.worklists import Download


def download(work: Download) -> None:
    for file in work["files"]:
        fetch(work["dataset"], file["name"], file["checksum"], file["urls"], Path(work["folder"]))
