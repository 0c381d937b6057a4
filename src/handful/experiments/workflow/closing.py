"""What a run says at its end."""

from collections.abc import Collection
from pathlib import Path

from handful.experiments.workflow.jobs.indexing import current_sections
from handful.experiments.workflow.report_worklists import Report


def closing_message(work: Report, targets: Collection[str]) -> str:
    """List the measurements that have no value, and say where the result is."""
    report = Path("reports", work["run"])
    sections = current_sections(work, report)
    lines = [f"  {line}" for section in sections for line in section["failures"]]
    if lines:
        lines.insert(0, "Some cells gave no result:")
    if (failed := report / "failed.txt").exists() and failed.read_bytes() and lines:
        lines.append(f"To try them again, add: --forcerun $(cat {failed})")
    if "compare" in targets:
        lines.append((report / "comparison.md").read_text(encoding="utf-8"))
    elif "notebook" in targets:
        lines.append(f"The notebook is at {(report / 'explore.ipynb').resolve()}")
    elif "archive" in targets:
        lines.append(f"The archive is at {(report / 'archive.zip').resolve()}")
    elif sections and (report / "index.html").exists():
        lines.append(f"The report is at {(report / 'index.html').resolve()}")
    return "\n".join(lines)
