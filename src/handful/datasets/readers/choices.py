"""What a user may say about a table's columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from handful.core.errors import InputError


@dataclass(frozen=True)
class Choices:
    """The options of the same names. Without `expect_label`, a label must be named like one."""

    label: str | None = None
    target: str | None = None
    group: str | None = None
    ignore: Sequence[str] = ()
    keep: Sequence[str] = ()
    text: Sequence[str] = ()
    category: Sequence[str] = ()
    decimal: str | None = None
    day_first: bool | None = None
    expect_label: bool = True

    def __post_init__(self) -> None:
        if self.decimal not in (None, "point", "comma"):
            raise InputError(f'`decimal` is "point" or "comma", not {self.decimal!r}.')
        for name in ("ignore", "keep", "text", "category"):
            if isinstance(given := getattr(self, name), str | int):
                object.__setattr__(self, name, [given])
