"""`handful init`: a configuration to start from."""

import shlex
from pathlib import Path

from handful.cli.run import workflow_folder
from handful.core.errors import InputError


def init(folder: Path, paper: bool) -> None:
    source, name = ("paper.yaml", "paper.yaml") if paper else ("starter.yaml", "study.yaml")
    target = folder / name
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with target.open("xb") as file:
            file.write((workflow_folder() / "config" / source).read_bytes())
    except FileExistsError:
        raise InputError(f"{target} exists already, and was left as it is.") from None
    print(f"Wrote {target}. Edit it, then: handful run --configfile {shlex.quote(str(target))}")
