"""The shape of the catalogue's entries. docs/configuration.md describes every key."""

import shlex
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    StringConstraints,
    ValidationError,
    model_validator,
)

from handful.core.errors import InputError, unknown

_WORDS = {"true": True, "false": False, "null": None, "None": None, "True": True, "False": False}


def typed(value: Any) -> Any:
    """Undo the strings that YAML makes of 1e-4, and `--config` of every nested value."""
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    if isinstance(value, str) and value[-1:].isdigit():
        for number in (int, float):
            try:
                return number(value)
            except ValueError:
                continue
    return _WORDS.get(value, value) if isinstance(value, str) else value


def _as_line(command: Any) -> Any:
    """Take a list of words too, and refuse a quotation that is not closed."""
    line = shlex.join(map(str, command)) if isinstance(command, list) else command
    return line if not isinstance(line, str) or shlex.split(line) else None


# Names become parts of paths and commands.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
Parameters = Annotated[dict[str, Any], BeforeValidator(typed)]


class Strict(BaseModel):
    """Refuses an unknown key, naming the nearest one that exists."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given if isinstance(given, dict) else ():
            if key not in keys:
                raise unknown("key", key, keys)
        return given

    @classmethod
    def read(cls, given: Any, where: str = "") -> Self:
        """Validate, and report the first mistake in one line."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            first = error.errors()[0]
            location = ".".join(str(part) for part in (where, *first["loc"]) if part != "")
            cause = first["msg"].removeprefix("Value error, ")
            raise InputError(f"{location or 'The configuration'}: {cause}") from None


class Method(Strict):
    extends: Name | None = None
    import_path: str | None = Field(None, alias="import")
    command: Annotated[str | None, BeforeValidator(_as_line)] = None
    sources: list[str] = []
    conda: str | None = None
    params: Parameters = {}
    tune: list[str] = []
    tune_for: Name = "nn"
    regressor: Name | None = None
    per_classifier: bool = False
    title: str | None = None
    citation: str = ""
    role: Literal["", "chance", "ceiling"] = ""

    @property
    def is_wrapper(self) -> bool:
        """Whether it is fitted for each classifier: one that names its `model` is not."""
        return self.per_classifier and "model" not in self.params


class File(Strict):
    name: str
    checksum: Annotated[str, StringConstraints(pattern=r"^(sha256|md5):[0-9a-f]+$")]
    urls: list[str] = []


class Source(Strict):
    extends: Name | None = None
    path: str | None = None
    test: str | None = None
    files: list[File] = []
    reader: str = "handful.datasets.readers.any.read"
    options: dict[str, Any] = {}
    take: dict[str, PositiveInt] = {}
    frames_per_second: PositiveFloat | None = None
    title: str | None = None
    layout: str = ""
    credit: str = ""
    terms: str = ""
    shaped_defaults: bool = False

    @property
    def reading(self) -> dict[str, Any]:
        """The keys that decide what is read from its files."""
        return self.model_dump(include={"reader", "options", "take", "frames_per_second"})


class Entries(Strict):
    """A user's own entries."""

    datasets: dict[Name, Source] = {}
    features: dict[Name, list[Name | Method]] = {}
    methods: dict[Name, Method] = {}
