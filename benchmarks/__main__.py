"""python -m benchmarks [NAME ...]

Measures the parts of `_PARTS` (by default all), and stores each in reports/published/performance/.
A function's name measures its rows alone.
"""

import os
import platform
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import doors, growth, large, ratios, scaling, workflow
from benchmarks.measuring import isolated
from handful.core.errors import unknown
from handful.rendering.spreadsheets import write_csv

_FOLDER = Path(__file__).parents[1] / "reports" / "published" / "performance"
_PARTS = {
    "doors": doors.ALL,
    "rows": [growth.more_rows],
    "classes": [growth.more_classes],
    "million": [growth.select_a_million, growth.audit_a_million],
    "peers": ratios.ALL,
    "workflow": workflow.ALL,
    "large": large.ALL,
    "estimators": [scaling.estimator_times],
    "selectors": [scaling.selector_times],
}


def _measure(function: Callable[[], Iterator[Any]], threads: int | None) -> dict[str, Any]:
    rows = []
    with threadpool_limits(threads), warnings.catch_warnings(action="ignore"):
        for row in function():
            print(row, flush=True)
            rows.append(row)
    return {"rows": rows}


def _store(table: pd.DataFrame, file: Path, *, is_whole: bool) -> None:
    """The rows of one function replace those of the same work and peer, in their places."""
    if not is_whole and "work" in table:
        both = pd.concat([pd.read_csv(file), table], ignore_index=True)
        places = (
            both.reindex(columns=["work", "peer"]).fillna("").groupby(["work", "peer"], sort=False)
        )
        table = both.loc[[rows.index[-1] for _, rows in places]]
    write_csv(table, file)


def main(names: list[str]) -> None:
    known = [*_PARTS, *(function.__name__ for part in _PARTS.values() for function in part)]
    for name in set(names) - set(known):
        sys.exit(str(unknown("benchmark", name, known)))
    system = f"{platform.machine()} {platform.system()}, Python {platform.python_version()}"
    for part, functions in _PARTS.items():
        rows = []
        for function in (f for f in functions if {part, f.__name__} & set(names)):
            found = isolated(partial(_measure, function, None if part == "large" else 1))
            if found["status"] != "ok":
                sys.exit(f"{function.__name__}: {found['reason']}")
            rows += found["rows"]
        if rows:
            table = pd.DataFrame(rows).assign(machine=f"{os.cpu_count()} cores ({system})")
            _store(table.round(6), _FOLDER / f"{part}.csv", is_whole=part in names)


main(sys.argv[1:] or list(_PARTS))
