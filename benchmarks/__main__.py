"""python -m benchmarks [NAME ...]

With no names, measures everything and rewrites the tables and the plot of docs/performance.md.
With names (a module's or a function's), only prints those measurements.
"""

import os
import platform
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks import large, ratios, scaling
from benchmarks.measuring import Row, isolated
from handful.reporting.style import save_figure

_PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
_HEADINGS = ["Work", "Handful", "Peer", "Result", "Target", "Met"]
_MET = {True: "yes", False: "**no**", None: ""}


def _rows(functions: list[Callable[[], Iterator[Row]]], threads: int | None) -> Iterator[list[str]]:
    def measure(function: Callable[[], Iterator[Row]]) -> dict[str, list[Row]]:
        with threadpool_limits(threads):
            return {"rows": list(function())}

    for function in functions:
        found = isolated(partial(measure, function))
        if found["status"] != "ok":
            sys.exit(f"{function.__name__}: {found['reason']}")
        yield from ([*row[:-1], _MET[row.is_met]] for row in found["rows"])


def _table(headings: list[str], rows: Iterator[list[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings))]
    for cells in rows:
        lines.append(f"| {' | '.join(cells)} |")
        print(lines[-1], flush=True)
    return "\n".join(lines)


def main(names: list[str]) -> None:
    parts = {}
    for name, module, threads in (("ratios", ratios, 1), ("large", large, None)):
        wanted = [f for f in module.ALL if not names or {name, f.__name__} & set(names)]
        parts[name] = _table(_HEADINGS, _rows(wanted, threads))
    if not names or "scaling" in names:
        headings = ["Estimator", *(f"n = {size:,}" for size in scaling.SIZES), "Cost", "Limit"]
        parts["scaling"] = _table(headings, scaling.estimator_rows())
    if not names:
        draw = partial(scaling.scaling_plot, scaling.selector_times())
        save_figure(draw, [_PAGE.parent / "figures" / "scaling.png"], dpi=160)
        system = f"{platform.machine()} {platform.system()}, Python {platform.python_version()}"
        parts["machine"] = f"Measured on {os.cpu_count()} cores ({system})."
        text = _PAGE.read_text(encoding="utf-8")
        for name, part in parts.items():
            between = rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
            text = re.sub(between, f"\n{part}\n\n", text, flags=re.DOTALL)
        _PAGE.write_text(text, encoding="utf-8")


main(sys.argv[1:])
