"""Reads Parquet: as images if a column holds image files, and else as a table."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from handful.datasets.dataset import Dataset
from handful.datasets.readers.cells import labels_in
from handful.datasets.readers.choices import Choices
from handful.datasets.readers.columns import groups_in, label_of, table_dataset
from handful.datasets.readers.images import decoded, image_dataset
from handful.datasets.readers.parquet import files_in, image_column, open_parquet, parquet_table
from handful.datasets.readers.roles import with_split
from handful.datasets.readers.table import find_column, listed
from handful.datasets.readers.targets import with_target


def read_parquet(
    path: Path,
    header: bool | None = None,
    size: int = 64,
    like: Dataset | None = None,
    **given: Any,
) -> Dataset:
    choices, stored = Choices(**given), open_parquet(path)
    column = image_column(stored)
    table = parquet_table(path, header, without=column)
    if column is None or column in choices.ignore:
        rest = [name for name in choices.ignore if name != column]
        return table_dataset(table, replace(choices, ignore=rest), like)

    table = with_split(table, [choices.label, choices.group])
    cells, names = table.cells, list[str]()
    group = None if choices.group is None else find_column(cells, choices.group)
    label = label_of(table, choices, list(filter(None, [group])), like)
    contents = (names.append(name) or content for name, content in files_in(stored, column))  # type: ignore[func-returns-value]
    files = list(decoded(contents, len(cells), size))
    names = names if len(set(names) - {""}) == len(names) else table.row_ids
    labels = np.full(len(cells), "") if label is None else labels_in(cells[label])
    dataset, rows = image_dataset(path, names, files, labels, like)
    notes = [f"{column!r} holds the images" + (f", and {label!r} their labels." if label else ".")]
    if others := [name for name in cells if name not in (label, group)]:
        notes.append(f"Left out: {listed(others)}. Name the images with `ignore` to use these.")
    dataset = replace(
        dataset,
        groups=None if group is None else groups_in(cells[group])[rows],
        is_test=None if table.is_test is None else table.is_test.to_numpy(bool)[rows],
        notes=(*table.notes, *notes, *dataset.notes),
        label_name=label,
    )
    return (
        dataset if label is None else with_target(dataset, cells[label].iloc[rows], choices.target)
    )
