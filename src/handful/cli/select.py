"""`handful select`."""

from pathlib import Path
from typing import Any

from handful.curation import select as curation
from handful.curation.selection import selection_folder


def select(input: Path, out: Path, copy: bool, **options: Any) -> None:
    selection_folder(out, input)  # Refuses before the work, not after it.
    result = curation.select(input, **options)
    result.save(out, copy=copy)
    print(result.summary, f"See {out / 'report.html'}", sep="\n")
