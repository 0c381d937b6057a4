"""Executes the notebook on a run's tables. Needs the `notebook` extra."""

import os
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from handful.core.files import write_text


def execute(source: Path, tables: Path, output: Path) -> None:
    """The copy names the folder of the run's tables, so it can be run again."""
    notebook = nbformat.read(source, as_version=4)
    folder = os.path.relpath(tables, output.parent)
    for cell in notebook.cells:
        if "parameters" in cell.metadata.get("tags", ()):
            cell.source = f"folder = {folder!r}"
    NotebookClient(notebook, resources={"metadata": {"path": str(output.parent)}}).execute()
    write_text(output, nbformat.writes(notebook))
