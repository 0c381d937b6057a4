"""Reads ARFF as Weka declares it."""

import re
from dataclasses import replace
from pathlib import Path

import arff
import pandas as pd

from handful.core.errors import InputError
from handful.datasets.readers.delimited import read_text
from handful.datasets.readers.frames import frame_table
from handful.datasets.readers.table import Table

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)")
_WEIGHT = re.compile(r"\s*,?\s*(?<=[,}\s])\{\s*[\d.eE+-]+\s*\}$")
# Java's letters for the parts of a date, the longest first.
_DATE_PARTS = {"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "dd": "%d"}
_DATE_PARTS |= {"HH": "%H", "mm": "%M", "ss": "%S", "SSS": "%f", "M": "%m", "d": "%d", "'T'": "T"}
_DATE_PARTS |= {"'Z'": "Z", "Z": "%z", "XXX": "%z"}


def arff_table(path: Path, header: bool | None) -> Table:
    lines = [line.strip() for line in read_text(path).splitlines()]
    kinds = [found[2] for found in map(_ATTRIBUTE.fullmatch, lines) if found]
    content = arff.load(map(_plain, lines))
    frame = pd.DataFrame(content["data"], columns=range(len(kinds)))
    for place, kind in enumerate(kinds):
        if kind.lower().startswith("date"):
            format = _strftime(kind[4:].strip())
            frame[place] = pd.to_datetime(frame[place], format=format, utc=True)
        elif kind.startswith("{"):
            frame[place] = frame[place].astype("category")
    table = frame_table(frame.set_axis([name for name, _ in content["attributes"]], axis=1))
    has_weights = any(_WEIGHT.search(line) for line in lines if line[:1] not in "@%")
    return replace(
        table,
        usual_label=table.cells.columns[-1] if kinds[-1].startswith("{") else None,
        notes=("The rows' weights are not used.",) * has_weights,
    )


def _plain(line: str) -> str:
    """liac-arff knows no dates, ranges, tabs or weights, and cuts an integer's decimals."""
    if attribute := _ATTRIBUTE.fullmatch(line):
        name, kind = attribute.groups()
        if kind.lower().startswith("relational"):
            raise InputError(f"Handful does not support the relational attribute {name}.")
        kind = re.sub(r"\}\s*%.*", "}", kind)
        kind = re.sub(r"(?i)^(integer|real|numeric)\b.*", "numeric", kind)
        return f"@attribute {name} {re.sub('(?i)^date.*', 'string', kind)}"
    if line.startswith("@"):
        return " ".join(line.split())
    line = _WEIGHT.sub("", line) if line.endswith("}") else line
    if "\t" not in line:
        return line
    return re.sub(rf"({_QUOTED})|[\s,]*\t[\s,]*", lambda found: found[1] or ",", line)


def _strftime(java: str) -> str:
    java = re.sub(r"""^(["'])(.*)\1$""", r"\2", java)
    return re.sub("|".join(_DATE_PARTS), lambda part: _DATE_PARTS[part[0]], java) or "ISO8601"
