"""What each column of a table is, and which of a dataset's features it became."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

ColumnKind: TypeAlias = Literal["number", "category", "date", "vector", "text", "caption"]

CYCLES = {"year": 365.2425, "week": 7.0, "day": 1.0}


@dataclass(frozen=True)
class Column:
    """A column that gives `width` features. Text gives none until it is embedded.

    A category has a yes-or-no feature for each of its `levels`, or a code if it has too many to
    list. A date has its days since 1970, then a sine and a cosine for each of `CYCLES`. A caption
    is only shown. `unit` and `is_european` (decimal commas, or the day first) say how a test set's
    cells are to be read.
    """

    name: str
    kind: ColumnKind
    width: int = 1
    levels: Sequence[str] = ()
    unit: str = ""
    is_european: bool | None = None

    @property
    def is_spelt(self) -> bool:
        """Whether the dataset keeps its cells as text too."""
        return self.kind not in ("number", "vector") or bool(self.unit)

    @property
    def features(self) -> list[str]:
        if self.levels:
            return [f"{self.name} = {level}" for level in self.levels]
        if self.kind == "number":
            return [self.name]
        return [f"{self.name}[{index}]" for index in range(self.width)]


def spans(schema: Sequence[Column]) -> Iterator[tuple[Column, slice]]:
    """Yield each column with its place among the features."""
    start = 0
    for column in schema:
        yield column, slice(start, start := start + column.width)
