"""`handful annotate`."""

from pathlib import Path
from typing import Any

from handful.curation import annotate as curation
from handful.curation.annotation import annotation_folder


def annotate(input: Path, out: Path, labels: list[Path] | None, **options: Any) -> None:
    annotation_folder(out, input, has_labels=bool(labels))  # Refuses before the work, not after it.
    result = curation.annotate(input, labels=labels, **options)
    sheet = result.save(out)
    if labels:
        print(f"Wrote {out / 'labels.csv'}.")
    print(result.summary)
    if sheet:
        print(
            f"Label the first {len(result.indices)} rows of {sheet} (see {sheet.stem}.html), "
            "and pass it as --labels."
        )
