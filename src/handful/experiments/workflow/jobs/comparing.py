"""Compares a run's tables with an earlier run's."""

from pathlib import Path

import pandas as pd

from handful.core.files import write_text
from handful.experiments.reporting.differences import differences
from handful.experiments.reporting.results import read_table
from handful.experiments.reporting.schema import tables_in
from handful.rendering.tables import as_markdown, flat


def compare(tables: dict[str, str], earlier: str, output: Path) -> None:
    counts, changes = {}, {}
    for study, path in tables.items():
        new = read_table(path)
        found = tables_in(earlier, study)
        old = read_table(found[0]) if found else new.iloc[:0]
        counts[study], changes[study] = differences(new, old)
    text = as_markdown(flat(pd.DataFrame(counts).T.rename_axis("Rows")), 1)
    if len(changed := pd.concat(changes, names=["Study"])):
        text += "\n" + as_markdown(flat(changed), changed.index.nlevels)
    write_text(output, text)
