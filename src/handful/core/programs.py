"""Command lines with placeholders, and the conda environments that they run in."""

import json
import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from handful.core.errors import InputError

_PLACEHOLDER = re.compile(r"\{([A-Za-z_]\w*)\}")


def placeholders(line: str) -> set[str]:
    return set(_PLACEHOLDER.findall(line))


def filled(word: str, values: Mapping[str, Any]) -> str:
    """Fill one word of a command. Text and paths go in as they are, and all else as JSON."""

    def spelt(match: re.Match[str]) -> str:
        value = values[match[1]]
        return str(value) if isinstance(value, str | Path) else json.dumps(value)

    return _PLACEHOLDER.sub(spelt, word)


def conda() -> str:
    """Find the program that makes conda environments."""
    for name in ("micromamba", "mamba", os.environ.get("CONDA_EXE", "conda")):
        if found := shutil.which(name):
            return found
    raise InputError("A method's own environment needs micromamba, mamba or conda on the PATH.")


def in_environment(words: list[str], folder: str | None) -> list[str]:
    return [conda(), "run", "--prefix", str(Path(folder).resolve()), *words] if folder else words
