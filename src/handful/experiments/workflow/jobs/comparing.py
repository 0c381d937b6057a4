"""Compares a run's tables with an earlier run's."""

from pathlib import Path

import pandas as pd

from handful.core.files import write_text
from handful.experiments.reporting.differences import differences
from handful.experiments.reporting.results import read_table
from handful.rendering.tables import as_markdown, flat


def compare(output: Path, *, tables: dict[str, str], earlier: dict[str, list[str]]) -> None:
    counts, changes = {}, {}
    for study, path in tables.items():
        new = read_table(path)
        old = read_table(earlier[study][0]) if earlier[study] else new.iloc[:0]
        counts[study], changes[study] = differences(new, old)
    text = as_markdown(flat(pd.DataFrame(counts).T.rename_axis("Rows")), 1)
    if len(changed := pd.concat(changes, names=["Study"])):
        text += "\n" + as_markdown(flat(changed), changed.index.nlevels)
    write_text(output, text)
