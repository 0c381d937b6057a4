"""The shape of a configuration. docs/configuration.md describes every key."""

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


def _typed(value: Any) -> Any:
    """Undo the strings that YAML makes of 1e-4, and `--config` of every nested value."""
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, str) and value[-1:].isdigit():
        for number in (int, float):
            try:
                return number(value)
            except ValueError:
                continue
    return _WORDS.get(value, value) if isinstance(value, str) else value


# Names become parts of paths and commands.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
Parameters = Annotated[dict[str, Any], BeforeValidator(_typed)]
Share = Annotated[float, Field(gt=0, lt=1)]
Budget = Annotated[PositiveInt | Share, BeforeValidator(_typed)]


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
            place = ".".join(str(part) for part in (where, *first["loc"]) if part != "")
            cause = first["msg"].removeprefix("Value error, ")
            raise InputError(f"{place or 'The configuration'}: {cause}") from None


class Method(Strict):
    extends: Name | None = None
    import_path: str | None = Field(None, alias="import")
    params: Parameters = {}
    tune: list[str] = []
    tune_for: Name = "nn"
    title: str | None = None
    citation: str = ""
    role: Literal["", "chance", "ceiling"] = ""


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


class Split(Strict):
    per_class: PositiveInt | None = None
    share: Share | None = None
    folds: Annotated[int, Field(ge=2)] | None = None
    standard: bool = False
    repeats: PositiveInt = 1
    max_train: PositiveInt | None = None
    max_test: PositiveInt | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(map(bool, (self.per_class, self.share, self.folds))) > 1 or (
            self.folds and self.standard
        ):
            raise ValueError("Give one of per_class, share and folds; standard excludes folds.")
        return self

    @property
    def has_test_set(self) -> bool:
        return bool(self.per_class or self.share or self.folds or self.standard)


class Contamination(Strict):
    kinds: list[Literal["foreign", "labels", "pixels", "occlusion"]] = Field(min_length=1)
    levels: list[Annotated[float, Field(ge=0, lt=1)]] = Field(min_length=1)
    foreign: Name = "photo_patches"


class Lineup(Strict):
    """The methods of a study, by the task that they are given."""

    methods: list[Name] = []
    judged: list[Name] = []
    automatic: list[Name] = []
    detectors: list[Name] = []
    selectors: list[Name] = []
    online: list[Name] = []
    classifiers: list[Name] = []


class Benchmark(Lineup):
    """One dataset in one study. A list of methods that it states replaces the study's."""

    dataset: Name
    name: Name | None = None
    title: str | None = None
    suite: str = ""
    features: list[Name] = Field(["auto"], min_length=1)
    split: Split | None = None
    budgets: list[Budget] = []
    headline: Budget | None = None
    train_sizes: list[PositiveInt] = []
    contamination: Contamination | None = None
    also: list[Name] = []

    @model_validator(mode="after")
    def _headline_is_a_budget(self) -> Self:
        if self.headline is not None and self.headline not in self.budgets:
            raise ValueError(f"The headline budget {self.headline} is not among the budgets.")
        return self


class StudyConfig(Lineup):
    control: Name | None = None
    datasets: list[Benchmark] = []


class Config(Strict):
    run: Name
    seed: int = 0
    time_limit: PositiveFloat = 600
    partial: bool = False
    tables: str | None = None
    compare_with: str = "reports/published"
    studies: list[Name]
    datasets: dict[Name, Source] = {}
    features: dict[Name, list[Name | Method]] = {}
    methods: dict[Name, Method] = {}

    selection: StudyConfig = StudyConfig()
    outliers: StudyConfig = StudyConfig()
    summaries: StudyConfig = StudyConfig()
    prototypes: StudyConfig = StudyConfig()
    dictionary: StudyConfig = StudyConfig()
    metric: StudyConfig = StudyConfig()
    propagation: StudyConfig = StudyConfig()
