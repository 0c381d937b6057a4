"""Moves a study's figures and tables into the report, and loses no file of the user's there."""

import json
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from handful.core.files import write_text
from handful.datasets.readers.folders import content_digest


def publish(draft: Path, report: Path, study: str, *, is_all: bool = True) -> None:
    """Move the files under `draft`. If they are all, remove those that we no longer write.

    Ours are known by their hashes. Any other file that is in the way is kept under another name.
    """
    written = _written(report, study)
    new = {f.relative_to(draft).as_posix(): f for f in sorted(draft.rglob("*")) if f.is_file()}
    hashes = {name: content_digest(file) for name, file in new.items()}
    for name in new.keys() | (written.keys() if is_all else ()):
        if not (old := report / name).is_file():
            continue
        found = content_digest(old)
        if found in (written.get(name), hashes.get(name)):
            old.unlink()
        elif name in new:
            _keep(old)
    for name, file in new.items():
        (report / name).parent.mkdir(parents=True, exist_ok=True)
        file.replace(report / name)
    write_text(_list(report, study), json.dumps(hashes if is_all else written | hashes, indent=1))


def keep_edited(targets: Iterable[str], report: Path) -> None:
    """Snakemake deletes a figure that is itself a target, before its job could save it."""
    for file in (Path(os.path.relpath(target)) for target in targets):
        if file.parent.parent == report / "figures" and file.is_file():
            ours = _written(report, file.parent.name).get(file.relative_to(report).as_posix())
            if content_digest(file) != ours:
                _keep(file)


def _keep(file: Path) -> None:
    kept = shutil.copy2(file, file.with_stem(f"{file.stem}.kept-{content_digest(file)[:6]}"))
    print(f"{file} was not as Handful left it, and is kept as {kept}.")


def is_whole(report: Path, study: str) -> bool:
    """Whether all that was written for a study is still there."""
    return all((report / name).exists() for name in _written(report, study))


def _list(report: Path, study: str) -> Path:
    return report / "sections" / f"{study}.files.json"


def _written(report: Path, study: str) -> dict[str, str]:
    file = _list(report, study)
    listed = json.loads(file.read_bytes()) if file.exists() else {}
    # The list may have come with someone else's report.
    folders = {Path(kind, study) for kind in ("figures", "tables")}
    return {name: found for name, found in listed.items() if Path(name).parent in folders}
