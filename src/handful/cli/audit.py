"""`handful audit`."""

from pathlib import Path
from typing import Any

from handful.curation import audit as curation
from handful.curation.audited import audit_folder


def audit(input: Path, out: Path, **options: Any) -> None:
    audit_folder(out, input)  # Refuses before the work, not after it.
    result = curation.audit(input, **options)
    result.save(out)
    print(result.summary, f"See {out / 'report.html'}", sep="\n")
