"""Fills a page of the manual with findings, tables and figures from published tidy tables."""

from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Template

from handful.core.errors import unknown
from handful.core.files import by_rename, write_text
from handful.reporting.blocks import Block, Finding, Plot, Table
from handful.reporting.replication import beside_published
from handful.reporting.results import Results
from handful.reporting.style import save_figure
from handful.reporting.tables import as_markdown, flat, markdown_text
from handful.workflow.jobs.reporting import blocks_of_study
from handful.workflow.studies import tables_in


def fill(output: Path, *, published: str, inputs: list[str]) -> None:
    """The first input is the template. Its functions take a study, as "[subfolder/]study"."""

    @cache
    def results(study: str) -> Results:
        place = Path(published, study)
        return Results.read(tables_in(place.parent, place.name), None)

    @cache
    def blocks(study: str) -> list[Block]:
        return list(blocks_of_study(Path(study).name, results(study)))

    def named(kind: type[Plot | Table], study: str, name: str) -> Any:
        found = {
            b.name: b for b in blocks(study) if isinstance(b, Plot | Table) and type(b) is kind
        }
        if name not in found:
            raise unknown(f"{kind.__name__.lower()} of {study} named", name, found)
        return found[name]

    def findings(study: str) -> str:
        found = (block.text for block in blocks(study) if isinstance(block, Finding))
        return "\n".join(f"- {markdown_text(text)}" for text in found)

    def table(study: str, name: str) -> str:
        block = named(Table, study, name)
        return f"{markdown_text(block.caption)}\n\n{_markdown(block.cells)}"

    def plot(study: str, name: str) -> str:
        block, path = named(Plot, study, name), f"figures/{Path(study).name}_{name}.png"
        with by_rename(output.parent / path) as draft:
            save_figure(block.draw, [draft], dpi=110)
        return f"![{name}]({path})\n\n{markdown_text(block.caption)}"

    def beside(study: str, source: str) -> str:
        reference = pd.read_csv(Path(published, study).with_name("reference.csv"))
        return _markdown(beside_published(results(study), reference[reference.source == source]))

    template = Template(Path(inputs[0]).read_text(encoding="utf-8"), keep_trailing_newline=True)
    write_text(output, template.render(findings=findings, table=table, plot=plot, beside=beside))


def _markdown(cells: pd.DataFrame) -> str:
    return as_markdown(flat(cells), cells.index.nlevels).rstrip()
