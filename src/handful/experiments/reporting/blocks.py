"""The pieces that a section of the report is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from handful.experiments.reporting.results import splits_of

_NO_CONTENDERS = ("ceiling", "published", "synthetic")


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
    """A sentence computed from the table. The report opens with the first five."""

    text: str


@dataclass(frozen=True)
class Table:
    """Formatted cells under row and column headings; `name` names its files.

    Attributes
    ----------
    rows : the measurements behind it, whose splits the caption states
    best : which value to set in bold, among the methods of each row or column
    uncompared : the columns in which none is
    """

    name: str
    subject: str
    cells: pd.DataFrame
    rows: pd.DataFrame
    best: Literal["highest", "lowest"] | None = None
    uncompared: tuple[str, ...] = ()

    @property
    def caption(self) -> str:
        bold = f" Bold: the {self.best} of the methods compared." if self.bold else ""
        return f"{self.subject}{bold} {splits_of(self.rows).capitalize()}."

    @property
    def bold(self) -> list[tuple[int, int]]:
        """The places of the best cells, counting the headings. Equal figures are all the best."""
        if self.best is None or self.cells.empty:
            return []
        texts = self.cells.astype(str)
        values = texts.apply(lambda c: c.str.extract(r"(-?\d+\.?\d*)", expand=False)).astype(float)
        values = values.mask(texts.apply(lambda column: column.str.endswith("splits)")))
        values = values if self.best == "highest" else -values
        values.loc[:, values.columns.isin(self.uncompared)] = np.nan
        is_across = self.cells.columns.name == "title"
        values = values.T if is_across else values
        aside = self.rows.title[self.rows.role.isin(_NO_CONTENDERS)]
        values.loc[values.index.get_level_values("title").isin(aside)] = np.nan
        others = [level for level in values.index.names if level != "title"]
        groups = values.groupby(others or np.zeros(len(values)), sort=False)
        is_best = (values == groups.transform("max")) & (groups.transform("count") > 1)
        places = np.argwhere((is_best.T if is_across else is_best).to_numpy())
        return [(int(row) + 1, int(column) + self.cells.index.nlevels) for row, column in places]


@dataclass(frozen=True)
class Plot:
    """A figure that is drawn only when it is wanted; `name` names its files."""

    name: str
    caption: str
    draw: Callable[[], Figure]


Block: TypeAlias = Heading | Paragraph | Finding | Table | Plot
