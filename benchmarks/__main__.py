"""python -m benchmarks [NAME ...]

Measures the parts `ratios`, `large` and `scaling` (by default all), and rewrites their tables in
docs/performance.md. A function's name only prints that function's rows.
"""

import os
import platform
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks import large, ratios, scaling
from benchmarks.measuring import Row, isolated
from handful.rendering.style import save_figure

_PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
_HEADINGS = ["Work", "Handful", "Peer", "Result", "Target", "Met"]
_MET = {True: "yes", False: "**no**", None: ""}


def _rows(functions: list[Callable[[], Iterator[Row]]], threads: int | None) -> Iterator[list[str]]:
    def measure(function: Callable[[], Iterator[Row]]) -> dict[str, list[Row]]:
        with threadpool_limits(threads), warnings.catch_warnings(action="ignore"):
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


def _write(part: str, content: str) -> None:
    between = rf"(?<=<!-- {part} -->\n).*?(?=<!-- end -->)"
    text = re.sub(between, f"\n{content}\n\n", _PAGE.read_text(encoding="utf-8"), flags=re.DOTALL)
    _PAGE.write_text(text, encoding="utf-8")


def main(names: list[str]) -> None:
    for part, module, threads in (("ratios", ratios, 1), ("large", large, None)):
        wanted = [function for function in module.ALL if {part, function.__name__} & set(names)]
        table = _table(_HEADINGS, _rows(wanted, threads))
        if part in names:
            _write(part, table)
    if "scaling" in names:
        headings = ["Estimator", *(f"n = {size:,}" for size in scaling.SIZES), "Cost", "Limit"]
        _write("scaling", _table(headings, scaling.estimator_rows()))
        with threadpool_limits(1):
            draw = partial(scaling.scaling_plot, scaling.selector_times())
        save_figure(draw, [_PAGE.parent / "figures" / "scaling.png"], dpi=160)
        system = f"{platform.machine()} {platform.system()}, Python {platform.python_version()}"
        _write("machine", f"Measured on {os.cpu_count()} cores ({system}).")


main(sys.argv[1:] or ["ratios", "large", "scaling"])
