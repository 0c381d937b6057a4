"""Deals cells into batches, each of them worth starting Python for."""

from collections import defaultdict
from pathlib import Path

from handful.catalogue.loading import split_path
from handful.experiments.workflow.measurements import Cell, specs_of, trains_networks

# Training rows, counted once for each fit. Most methods take a minute or two for so many.
_ROWS_PER_BATCH = 200_000


def batches(cells: list[Cell], training_rows: int) -> list[list[Cell]]:
    """`training_rows` counts those of all the trials. Cells that share their fits stay together."""
    by_key = defaultdict(list)
    for cell in cells:
        by_key[cell["folder"], cell["key"]].append(cell)

    full: list[list[Cell]] = []
    filling: dict[object, list[Cell]] = defaultdict(list)
    for alike in by_key.values():
        if trains_networks(alike):  # That is work enough, and no other should wait for its GPU.
            full.append(alike)
            continue
        # A user's code may change anything in its process, and an environment may fail to build.
        home = (_folders(alike[0]), *environments_of(alike))
        filling[home] += alike
        fits = sum(len(cell["budgets"]) or 1 for cell in filling[home])
        if fits * training_rows >= _ROWS_PER_BATCH:
            full.append(filling.pop(home))
    return [*full, *filling.values()]


def environments_of(cells: list[Cell]) -> dict[str, str]:
    """Return the folder of each conda environment that some cells need, with its definition."""
    commands = (spec["command"] for cell in cells for spec in specs_of(cell) if "command" in spec)
    return {command["environment"]: command["conda"] for command in commands if command["conda"]}


def _folders(cell: Cell) -> frozenset[Path]:
    locations = (split_path(spec["import"])[0] for spec in specs_of(cell))
    return frozenset(Path(file).resolve().parent for file in locations if file.endswith(".py"))
