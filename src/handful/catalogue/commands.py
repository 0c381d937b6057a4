"""Turns an entry with a `command` into a specification."""

import os
import shlex
from pathlib import Path

from handful.catalogue.entries import Method
from handful.catalogue.loading import Spec
from handful.core.errors import InputError, unknown
from handful.core.programs import placeholders
from handful.datasets.readers.folders import content_digest

ENVIRONMENTS = ".snakemake/environments"
_SIZES = {"budget", "quotas"}
_OURS = {"features", "labels", "picks", "seed", *_SIZES}


def command_spec(method: Method) -> Spec:
    """Check the entry. Its files' hashes join the specification, and so every result's key."""
    line = str(method.command)
    named = placeholders(line)
    for name in sorted(named - _OURS - set(method.params)):
        raise InputError(f"{line}: {unknown('placeholder', name, [*_OURS, *method.params])}")
    for name in sorted(_OURS & set(method.params)):
        raise InputError(f"{line}: Handful fills {{{name}}}, so it cannot be among `params`.")
    for name in sorted({"picks", *method.params} - named):
        raise InputError(f"{line}: The command lacks {{{name}}}.")

    # A file of the project that the line names counts, even if it was not declared.
    words = [
        word.rpartition("=")[2] for word in (*shlex.split(line), *map(str, method.params.values()))
    ]
    found = filter(os.path.isfile, words)
    scripts = [file for file in found if Path(file).resolve().is_relative_to(Path.cwd())]
    files = [*method.sources, *scripts, *filter(None, [method.conda])]
    for file in files:
        if not Path(file).exists():
            raise InputError(f"{line}: {file} does not exist.")
    hashes = {file: content_digest(Path(file)) for file in files}
    kind = "BudgetedCommand" if named & _SIZES else "Command"
    return {
        "import": f"handful.methods.selection.command.{kind}",
        "params": dict(method.params),
        "command": {
            "line": line,
            "environment": method.conda and f"{ENVIRONMENTS}/{hashes[method.conda][:12]}",
            "conda": method.conda,
            "files": hashes,
        },
    }
