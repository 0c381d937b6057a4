"""Fills a page of the manual with findings, tables and figures from published tables."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import StrictUndefined, Template
from matplotlib.figure import Figure

from handful.core.errors import unknown
from handful.core.files import atomic_write, write_text
from handful.experiments.reporting import performance
from handful.experiments.reporting.blocks import Block, Finding, Plot, Table
from handful.experiments.reporting.promises import promise_table
from handful.experiments.reporting.replication import beside_published
from handful.experiments.reporting.results import Results
from handful.experiments.reporting.schema import tables_in
from handful.experiments.reporting.writing import table_markdown
from handful.experiments.workflow.jobs.drawing import blocks_of_study
from handful.rendering.style import save_figure
from handful.rendering.tables import as_markdown, flat, markdown_text

_TIMING_TABLES = {
    **dict.fromkeys(("doors", "peers", "workflow"), performance.peer_table),
    **dict.fromkeys(("rows", "classes"), performance.growth_table),
    **dict.fromkeys(("million", "large"), performance.large_table),
    "estimators": performance.estimator_table,
}


def fill(
    source: Path, published: str, wrapped: dict[str, str], colours: dict[str, str], output: Path
) -> None:
    """The template's functions name a study as "[subfolder/]study"."""

    @cache
    def results(study: str) -> Results:
        path = Path(published, study)
        return Results.read(
            tables_in(path.parent, path.name), wrapped, look={"usual_colours": colours}
        )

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

    def findings(study: str, start: int = 0, stop: int | None = None) -> str:
        found = [block.text for block in blocks(study) if isinstance(block, Finding)]
        return "\n".join(f"- {markdown_text(text)}" for text in found[start:stop])

    def table(study: str, name: str) -> str:
        return table_markdown(named(Table, study, name)).rstrip()

    def picture(name: str, draw: Callable[[], Figure], dpi: int = 130) -> str:
        with atomic_write(output.parent / "figures" / f"{name}.png") as draft:
            save_figure(draw, [draft], dpi=dpi)
        return f"figures/{name}.png"

    def plot(study: str, name: str) -> str:
        block = named(Plot, study, name)
        path = picture(f"{Path(study).name}_{name}", block.draw)
        return f"![{name}]({path})\n\n{markdown_text(block.caption)}"

    def beside(study: str, source: str) -> str:
        reference = pd.read_csv(Path(published, study).with_name("reference.csv"))
        return _markdown(beside_published(results(study), reference[reference.source == source]))

    def promises(within: float) -> str:
        checks = pd.read_csv(Path(published, "quality", "promises.csv"))
        return _markdown(promise_table(checks, within))

    def stored(name: str) -> str:
        cells = pd.read_csv(Path(published, f"{name}.csv"), dtype=str, index_col=0)
        return _markdown(cells.fillna(""))

    def timings(part: str) -> pd.DataFrame:
        return pd.read_csv(Path(published, "performance", f"{part}.csv"))

    def timing_table(part: str) -> str:
        return _markdown(_TIMING_TABLES[part](timings(part)))

    def scaling_plot() -> str:
        return picture("scaling", partial(performance.scaling_plot, timings("selectors")), dpi=160)

    functions = (
        findings,
        table,
        plot,
        beside,
        promises,
        stored,
        timings,
        timing_table,
        scaling_plot,
    )
    text = source.read_text(encoding="utf-8")
    template = Template(text, keep_trailing_newline=True, undefined=StrictUndefined)
    write_text(output, template.render({function.__name__: function for function in functions}))


def _markdown(cells: pd.DataFrame) -> str:
    return as_markdown(flat(cells), cells.index.nlevels).rstrip()
