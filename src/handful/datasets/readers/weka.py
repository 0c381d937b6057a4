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

_ATTRIBUTE = re.compile(r"""(?i)@attribute\s+('.*?'|".*?"|[^\s{]+)\s*(.*)""")
_WEIGHT = re.compile(r"\s*,?\s*(?<=[,}\s])\{\s*[\d.eE+-]+\s*\}$")
# Java's letters for the parts of a date, the longest first.
_DATE_PARTS = {"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "dd": "%d"}
_DATE_PARTS |= {"HH": "%H", "mm": "%M", "ss": "%S", "SSS": "%f", "M": "%m", "d": "%d", "'T'": "T"}


def arff_table(path: Path, header: bool | None) -> Table:
    """liac-arff knows no dates, ranges, tabs or weights, and cuts an integer's decimals."""
    lines, dates, has_weights = [], dict[int, str](), False
    for line in map(str.strip, read_text(path).splitlines()):
        if attribute := _ATTRIBUTE.fullmatch(line):
            name, kind = attribute.groups()
            if kind.lower().startswith("relational"):
                raise InputError(f"Handful does not support the relational attribute {name}.")
            if kind.lower().startswith("date"):
                dates[sum(line.startswith("@attribute") for line in lines)] = kind[4:].strip()
                kind = "string"
            kind = re.sub(r"(?i)^(integer|real|numeric)\b.*", "numeric", kind)
            line = f"@attribute {name} {kind}"
        elif line.startswith("@"):
            line = " ".join(line.split())
        elif line.endswith("}") and not line.startswith("%"):
            line, count = _WEIGHT.subn("", line)
            has_weights |= bool(count)
        lines.append(
            line
            if "'" in line or '"' in line
            else re.sub(r"\s*\t[\s,]*", ",", line.replace(",\t", ","))
        )
    content = arff.load(iter(lines))
    frame = pd.DataFrame(content["data"], columns=range(len(content["attributes"])))
    for place, (_, kind) in enumerate(content["attributes"]):
        if place in dates:
            frame[place] = pd.to_datetime(frame[place], format=_strftime(dates[place]), utc=True)
        elif isinstance(kind, list):
            frame[place] = frame[place].astype("category")
    table = frame_table(frame.set_axis([name for name, _ in content["attributes"]], axis=1))
    return replace(
        table,
        usual_label=table.cells.columns[-1]
        if isinstance(content["attributes"][-1][1], list)
        else None,
        notes=("The rows' weights are not used.",) * has_weights,
    )


def _strftime(java: str) -> str:
    java = re.sub(r"""^(["'])(.*)\1$""", r"\2", java)
    return re.sub("|".join(_DATE_PARTS), lambda part: _DATE_PARTS[part[0]], java) or "ISO8601"
