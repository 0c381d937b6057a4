"""Executes the notebook on a run's tables. Needs the `notebook` extra."""

import os
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from handful.core.files import write_text


def execute(output: Path, *, tables: dict[str, str], inputs: list[str]) -> None:
    """The first input is the notebook. Its copy names the run's tables, so it can be run again."""
    notebook = nbformat.read(inputs[0], as_version=4)
    folder = os.path.relpath(Path(next(iter(tables.values()))).parent, output.parent)
    for cell in notebook.cells:
        if "parameters" in cell.metadata.get("tags", ()):
            cell.source = f"folder = {folder!r}"
    NotebookClient(notebook, resources={"metadata": {"path": str(output.parent)}}).execute()
    write_text(output, nbformat.writes(notebook))
