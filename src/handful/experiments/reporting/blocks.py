"""The pieces that a section of the report is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import pandas as pd
from matplotlib.figure import Figure


@dataclass(frozen=True)
class Heading:
    """The first one titles the section. Blocks under a `folded` one open on a click."""

    text: str
    folded: bool = False


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Finding:
    """A sentence computed from the table, which the report also leads with."""

    text: str


@dataclass(frozen=True)
class Table:
    """Formatted cells under row and column headings; `name` names its files."""

    name: str
    caption: str
    cells: pd.DataFrame


@dataclass(frozen=True)
class Plot:
    """A figure that is drawn only when it is wanted; `name` names its files."""

    name: str
    caption: str
    draw: Callable[[], Figure]


Block: TypeAlias = Heading | Paragraph | Finding | Table | Plot
